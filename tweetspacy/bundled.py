"""Where the configs, the sample corpus and the trained models are."""

from pathlib import Path

from tweetspacy.errors import ConfigError, unknown

_PACKAGE = Path(__file__).parent
# A wheel holds configs/ and corpora/ inside the package. A checkout holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "configs").is_dir() else _PACKAGE.parent

CONFIGS = _ROOT / "configs"
SAMPLE = _ROOT / "corpora" / "sample.csv"
MODELS = _PACKAGE / "models"


def config_path(config: str | Path) -> Path:
    """The file or folder that a config's name or path refers to."""
    bundled = {path.stem: path for path in CONFIGS.glob("*.cfg")}
    path = bundled.get(str(config), Path(config))
    if not (path.is_file() or (path / "config.cfg").is_file()):
        names = (name for name in bundled if not name.startswith("train-"))
        raise ConfigError(unknown("config", str(config), names) + " Or give a .cfg file's path.")
    return path
