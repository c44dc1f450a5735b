"""The commands `train KIND` and `evaluate KIND`, generated from the registered tasks."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any, get_origin

import typer

from tweetspacy.cli import options
from tweetspacy.cli.kinds.classifier import print_report
from tweetspacy.cli.output import note, print_json, print_scores, print_table, progress, working
from tweetspacy.learning.tasks import Data, Scores, Task, Trained, configured, stop_after

_FILLED = ("output", "nlp", "config", "progress")
_Lang = Annotated[str | None, typer.Option(help="The texts' language. Default: detected.")]


def task_commands(tasks: Mapping[str, Task]) -> dict[str, Callable[..., None]]:
    """Command name -> its function, for each task that can be trained or scored."""
    commands: dict[str, _Command] = {}
    for kind, task in tasks.items():
        if task.fit:
            commands[f"train {kind}"] = _Train(
                kind, task, task.read_training or task.read, task.fit
            )
        if task.score:
            commands[f"evaluate {kind}"] = _Evaluate(kind, task, task.read, task.score)
    return {name: command.function() for name, command in commands.items()}


@dataclass(frozen=True)
class _Command:
    """Reads a task's data and hands it to one `step`: its `fit` or its `score`."""

    kind: str
    task: Task
    read: Callable[..., Any]
    step: Callable[..., Any]

    def function(self) -> Callable[..., None]:
        """A function with the signature that typer turns into arguments and options."""
        paths, *reading = options.parameters_of(self.read)
        _, *own = options.parameters_of(self.step, skip=_FILLED)
        files = paths.annotation if get_origin(paths.annotation) is Annotated else Data
        added = {"data": options.typer_type(files, typer.Argument), **self.added()}
        if self.takes("nlp") or self.takes("config"):
            added |= {"context": typer.Context, "config": options.Config}
        if self.task.texts:
            added["lang"] = _Lang
        added["as_json"] = options.Json
        defaults = {"model": None, "lang": None, "config": self.task.config, "as_json": False}
        parameters = {
            parameter.name: parameter.replace(annotation=options.typer_type(parameter.annotation))
            for parameter in (*reading, *own)
        }
        for name, annotation in added.items():
            default = defaults.get(name, paths.empty)
            parameters[name] = paths.replace(name=name, annotation=annotation, default=default)

        def command(**given: Any) -> None:
            self.run(given)

        command.__doc__ = (inspect.getdoc(self.step) or "").partition("\n\n")[0]
        return options.with_signature(command, parameters.values())

    def added(self) -> dict[str, Any]:
        """The options that this verb adds to the task's own."""
        raise NotImplementedError

    def run(self, given: dict[str, Any]) -> None:
        raise NotImplementedError

    def takes(self, name: str) -> bool:
        return name in inspect.signature(self.step).parameters

    def inputs(self, given: dict[str, Any]) -> Any:
        """Read the data, and put the pipeline in `given` if the step takes one."""
        with working("Reading"):
            data = _call(self.read, given["data"], given)
        if self.takes("nlp"):
            given["nlp"] = self._pipeline(data, given)
        return data

    def _pipeline(self, data: Any, given: dict[str, Any]) -> Any:
        """The config's pipeline. A language that is detected and used goes in `given`."""
        from tweetspacy.pipeline import load
        from tweetspacy.readers.language import main_language
        from tweetspacy.routes import Routes

        build = partial(load, given["config"], options.overrides(given["context"]))
        if not self.task.texts:
            return build()
        if given["lang"]:
            return build(lang=given["lang"])
        own, found = build(), main_language(self.task.texts(data))
        if found in (None, own.lang) or not Routes(own.config).source(str(found)):
            return own
        note(f"The texts are in the language {found}. If they are not, give --lang.")
        given["lang"] = found
        return build(lang=found)

    def call(self, label: str, data: Any, given: dict[str, Any]) -> Any:
        with progress(label) if self.takes("progress") else working(label) as advance:
            return _call(self.step, data, given | {"progress": advance})


class _Train(_Command):
    def added(self) -> dict[str, Any]:
        return {"output": options.Output}

    def run(self, given: dict[str, Any]) -> None:
        data, output = self.inputs(given), given["output"]
        output.mkdir(parents=True, exist_ok=True)
        trained: Trained = self.call("Training", data, given)
        note(f"Wrote the model to {output}")
        _print(self.kind.capitalize(), trained.summary, given["as_json"])
        if trained.name:
            note(
                f"Use it with: tweetspacy run TWEETS --config {self._write_config(trained, given)}"
            )
        if trained.advice:
            note(trained.advice)

    def _write_config(self, trained: Trained, given: dict[str, Any]) -> Path:
        from tweetspacy.classification import pipeline_config, routed_config

        model, path = given["output"].resolve().as_posix(), given["output"] / "pipeline.cfg"
        settings = {"factory": self.task.factory, "model": model, **trained.settings}
        overrides = options.overrides(given["context"]) if "context" in given else {}
        if trained.replaces:
            dropped = overrides.get("tweetspacy.drop", ())
            overrides["tweetspacy.drop"] = [*dropped, *trained.replaces]
        config = given.get("config", self.task.config)
        lang = given["lang"] if self.task.texts else None
        found = pipeline_config(config, str(trained.name), settings, overrides, lang)
        (routed_config(config, lang, found, given["output"]) if lang else found).to_disk(path)
        return path


class _Evaluate(_Command):
    def added(self) -> dict[str, Any]:
        return {"model": options.Model} if self.task.factory and not self.takes("model") else {}

    def run(self, given: dict[str, Any]) -> None:
        data = self.inputs(given)
        if self.task.factory and self.added():
            stop_after(given["nlp"], self.task.factory)
            configured(given["nlp"], self.task.factory, model=given["model"])
        _print(self.kind.capitalize(), self.call("Scoring", data, given), given["as_json"])


def _call(function: Callable[..., Any], first: Any, given: Mapping[str, Any]) -> Any:
    _, *names = inspect.signature(function).parameters
    return function(first, **{name: given[name] for name in names})


def _print(title: str, scores: Scores, as_json: bool) -> None:
    """Plain figures make one table, and each list or dict of rows another."""
    if as_json:
        print_json(scores)
    elif isinstance(scores.get("labels"), dict) and "texts" in scores:
        print_report(f"{title}, on texts", scores, as_json)
    else:
        if plain := {key: own for key, own in scores.items() if not isinstance(own, list | dict)}:
            print_scores(title, plain, as_json)
        if rows := [{"": key, **own} for key, own in scores.items() if isinstance(own, dict)]:
            print_table(title, rows)
        for key, own in scores.items():
            if isinstance(own, list):
                print_table(key.capitalize(), own)
