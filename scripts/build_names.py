"""Write the names of countries and languages, and their scripts: `python scripts/build_names.py`.

They are the Unicode CLDR's, read with the babel package, which is too large to depend on.
"""

import json

from babel.core import Locale, get_global, parse_locale

from tweetspacy.bundled import NAMES


def main() -> None:
    english = Locale("en")
    aliases = get_global("language_aliases")
    tables = {
        "countries": {code: name for code, name in english.territories.items() if code.isalpha()},
        "languages": {code: name for code, name in english.languages.items() if code.isalpha()},
        "language_aliases": {alias: code for alias, code in aliases.items() if len(code) == 2},
    }
    likely = get_global("likely_subtags")
    scripts = {code: parse_locale(likely[code])[2] for code in likely.keys() & tables["languages"]}
    tables["scripts"] = {code: script for code, script in scripts.items() if script != "Latn"}
    NAMES.write_text(json.dumps(tables, ensure_ascii=False, sort_keys=True) + "\n", "utf-8")


if __name__ == "__main__":
    main()
