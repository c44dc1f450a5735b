import json
import subprocess
import sys
import tomllib

import pytest

from tweetspacy import hookimpl
from tweetspacy.errors import ConfigError, InputError, PluginError
from tweetspacy.plugins import Registry
from tweetspacy.scaffold import write_plugin

GREETER = '''
from tweetspacy import hookimpl

def greet():
    """Say hello."""
    print("hello")

@hookimpl
def register_commands():
    return {"greet": greet}
'''


def offering(miners):
    class Hooks:
        @hookimpl
        def register_miners(self):
            return miners()

    return Hooks()


def test_a_clash_or_a_failing_hook_stops_only_the_lookups_that_need_it():
    registry = Registry()
    registry.add(offering(lambda: {"a": 1, "b": 2}), "first")
    registry.add(offering(lambda: {"b": 3}), "second")
    registry.add(offering(lambda: 1 / 0), "third")
    assert registry.get("miners", "a") == 1
    assert registry.all("miners") == {"a": 1}
    with pytest.raises(PluginError, match="first and second"):
        registry.get("miners", "b")
    with pytest.raises(ConfigError, match=r"Choose from: a, b.*third.*ZeroDivisionError"):
        registry.get("miners", "c")


def test_a_plugin_adds_a_command_unless_it_is_not_allowed(install, command):
    env = install("greeter", GREETER, "[tweetspacy]\ngreeter = greeter\n")
    assert command("greet", env=env).stdout == "hello\n"
    assert command("greet", env=env | {"TWEETSPACY_PLUGINS": "other, Greeter"}).stdout == "hello\n"
    command("greet", env=env | {"TWEETSPACY_PLUGINS": ""}, ok=False)


def test_a_broken_plugin_is_shown_and_stops_only_its_own_runs(install, command, write_config):
    entry_points = "[tweetspacy]\nbad = bad\n[spacy_factories]\nbad_pipe = bad:make\n"
    env = install("bad", "import missing_library", entry_points)
    listed = {p["name"]: p for p in json.loads(command("plugins", "--json", env=env).stdout)}
    assert "missing_library" in listed["bad:bad"]["errors"][0]
    assert "fpgrowth" in listed["tweetspacy:mining"]["adds"]["miners"]
    assert "tea" in command("show", "tea", "--config", write_config(), env=env).stdout
    refusal = command("show", "tea", "--config", write_config("bad_pipe"), env=env, ok=False)
    assert "missing_library" in refusal.stderr


def test_a_new_plugin_passes_its_own_tests(install, tmp_path, monkeypatch):
    root = write_plugin("Rainy-Day", tmp_path)
    groups = tomllib.loads((root / "pyproject.toml").read_text())["project"]["entry-points"]
    entry_points = "".join(
        f"[{group}]\n" + "".join(f"{name} = {target}\n" for name, target in entries.items())
        for group, entries in groups.items()
    )
    monkeypatch.setenv("PYTHONPATH", install("stand_in", "", entry_points)["PYTHONPATH"])
    done = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=root, capture_output=True, text=True
    )
    assert "2 passed" in done.stdout, done.stdout
    for name in ("rainy-day", "../up"):
        with pytest.raises(InputError):
            write_plugin(name, tmp_path)
