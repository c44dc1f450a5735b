"""Find the type and role of each of users' own columns, from all of its cells."""

import re
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from tweetspacy.errors import InputError
from tweetspacy.readers.dates import is_date, parse_dates
from tweetspacy.readers.fields import MISSING
from tweetspacy.store import Store, cells, inputs
from tweetspacy.store.cells import Form, TypedColumn
from tweetspacy.text import handles
from tweetspacy.values.fields import Field, Role

MAX_CATEGORIES = 1000
_FEW_VALUES = 30
_WORDS_OF_A_LABEL = 4

# A float holds 15 digits. A longer number, or one with a leading zero, is an id or a code.
_WHOLE = r"(?:[-\u2212]?(?:0|[1-9]\d{0,14})|\+(?:0|[1-9]\d{0,5}))"
_GROUPED = r"[-\u2212]?[1-9]\d{0,2}(?:,\d{3}){1,4}"
_SPACED = r"[-\u2212]?[1-9]\d{0,2}(?:(?:[\xa0\u202f]\d{3}){1,4}|(?:[. ]\d{3}){1,4}(?=,))"
_NO_VALUE = MISSING | {"inf", "-inf", "Inf", "-Inf"}
_EXPONENT = r"(?:[eE](?:-\d{1,3}|\+?(?:0?\d|1[0-4])))?"
_PATTERNS = {
    Form.INTEGER: rf"{_WHOLE}|{_GROUPED}",
    Form.DECIMAL: rf"(?:{_WHOLE}(?:\.\d+)?|-?\.\d+){_EXPONENT}|{_GROUPED}(?:\.\d+)?",
    Form.DECIMAL_COMMA: rf"(?:{_WHOLE}|{_SPACED})(?:,\d+)?{_EXPONENT}",
    Form.TIME: r"(?![\d.]*[eE]?\+?\d*$)(?=.*\d).{6,100}|\d\d?\.\d\d?\.\d{4}",
}
_MATCHERS = {form: re.compile(pattern, re.ASCII).fullmatch for form, pattern in _PATTERNS.items()}
_EITHER_COMMA = re.compile(r"-?[1-9]\d{0,2},\d{3}")
_LONG_NUMBER = re.compile(r"\d{9,}|\d[.,]?\d*[eE]\+\d\d")
_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")
_CODE_HEADER = re.compile(r"\b(ids?( str)?|uuid|guid|zip|(zip|post|postal) ?code|phone|fips)$")
_PERSON_HEADER = re.compile(
    r"\b(user|author|account|handle|(screen|user|display|full|first|last) ?name|e ?mail|vertex \d)"
    r"( name| ids?( str)?)?$|^name$"
)


def type_columns(store: Store) -> None:
    """Bring the fields of users' columns up to date, if any cell has changed."""
    if not store.get_state("untyped"):
        return
    surveys = {number: _Survey(header) for header, number in cells.headers(store).items()}
    unsettled = set(surveys)
    for number, run in cells.scan(store, unsettled):
        if not surveys[number].add(run):
            unsettled.remove(number)
    with store.db.atomic():
        columns = []
        for number, survey in surveys.items():
            form = survey.form()
            if form == Form.TIME and not _read_times(store, number):
                form = Form.TEXT
            columns.append(TypedColumn(number, form, survey.field(form)))
        cells.publish(store, columns)


class _Survey:
    """What the cells of one column have shown so far."""

    def __init__(self, header: str) -> None:
        self._header = header
        words = _WORD_BREAK.sub(" ", header).strip().lower()
        self._is_code = bool(_CODE_HEADER.search(words))
        self._is_person = bool(_PERSON_HEADER.search(words))
        self._forms = [] if self._is_code else list(Form)[1:]
        self._values: set[str] = set()
        self.filled = 0

    def add(self, run: Sequence[str | None]) -> bool:
        """Take some cells in. Return whether more of them could change the verdict."""
        self.filled += len(run) - run.count("") - run.count(None)
        values = {cell.strip() for cell in set(run) if cell} - _NO_VALUE - self._values
        self._forms = [form for form in self._forms if all(map(_MATCHERS[form], values))]
        if Form.TIME in self._forms and values and not is_date(min(values)):
            self._forms.remove(Form.TIME)
        if len(self._values) <= MAX_CATEGORIES:
            self._values |= values
        return bool(self._forms) or len(self._values) <= MAX_CATEGORIES

    def form(self) -> Form:
        # With nothing else to go by, 1,234 could be either of two numbers.
        if not self._forms or all(map(_EITHER_COMMA.fullmatch, self._values)):
            return Form.TEXT
        return self._forms[0]

    def field(self, form: Form) -> Field:
        kind = {Form.TEXT: str, Form.TIME: str, Form.INTEGER: int}.get(form, float)
        role = self._text_role() if form == Form.TEXT else Role.TIME if kind is str else Role.NUMBER
        return Field(self._header, kind, role, "A column of the input", "input")

    def _text_role(self) -> Role:
        values = self._values
        if not values:
            return Role.TEXT
        if self._is_person or all(handles.mentions(value) == [value[1:]] for value in values):
            return Role.PERSON
        if all(value.startswith(("http://", "https://")) for value in values):
            return Role.LINK
        if all(map(_LONG_NUMBER.fullmatch, values)):
            return Role.ID
        repeats = 2 * len(values) <= self.filled
        few = len(values) <= _FEW_VALUES
        short = sum(len(value.split()) for value in values) <= _WORDS_OF_A_LABEL * len(values)
        if len(values) <= MAX_CATEGORIES and repeats + few + short >= 2:
            return Role.CATEGORY
        return Role.ID if self._is_code or all(map(str.isdigit, values)) else Role.TEXT


def _read_times(store: Store, number: int) -> bool:
    """Read a column as times, each file with its own options. Return whether all of it could be."""
    for input_id, rows in groupby(list(cells.untimed(store, number)), itemgetter(0)):
        _, tweets, written = zip(*rows, strict=True)
        options = inputs.settings_of(store, input_id)
        distinct = [cell for cell in set(written) if cell.strip() not in MISSING]
        try:
            times = parse_dates(
                distinct, day_first=options.get("day_first"), timezone=options.get("timezone")
            )
        except InputError:
            return False
        utc = dict.fromkeys(written, "") | dict(zip(distinct, map(str, times), strict=True))
        cells.set_times(store, number, zip(map(utc.__getitem__, written), tweets, strict=True))
    return True
