"""The spaCy components: a folder each, with a `component.py` and a `factory.py`.

Each `Language()` imports every factory, unguarded. A factory and its folder's `__init__.py` must
stay light and must never fail, so a factory imports its component only when it is called.
"""
