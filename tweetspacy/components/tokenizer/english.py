"""The English word lists behind the token patterns. They follow Tweebank's conventions."""

# ruff: noqa: SIM905

ABBREVIATIONS = """
    mr mrs ms dr prof st jr sr rev gov sen rep gen lt col sgt capt pres mt ft feat vs etc inc ltd
    corp dept approx ave blvd vol pt rs jan feb apr aug sept sep oct nov dec
""".split()
"""Words that keep their full stop."""

PREFIXES = "anti b co de e ex k mid mis multi neo non pre pro re semi sub t un x".split()
"""Words that keep the hyphen and the word after them. Other hyphens are tokens."""

UNITS = """
    am pm p k m bn mn mil km cm mm kg g mg lb lbs oz ml ft mph kph gb mb tb w kw hr hrs h min
    mins sec secs yr yrs year years days week weeks month months hour hours million billion
""".split()
"""Words that are split from the number before them."""

FILE_TYPES = """
    csv doc docx exe flv gif htm html jpeg jpg js mov mp3 mp4 pdf png txt xls xlsx zip
""".split()
"""Endings that make one word of a file name."""

FUSED = """
    i|m i|ve that|s there|s what|s he|s she|s they|re you|re they|ve you|ve you|ll they|ll
    do|nt does|nt did|nt is|nt are|nt was|nt were|nt has|nt have|nt had|nt wo|nt
    could|nt would|nt should|nt can|not gon|na wan|na got|ta lem|me gim|me y|'all y|’all
""".split()
"""Contractions written with no apostrophe, and where they divide. None is a common word too."""
