"""Every spaCy registration.

Each `Language()` imports these modules, unguarded. They must stay light and must never fail, so
a factory imports its component only when it is called.
"""
