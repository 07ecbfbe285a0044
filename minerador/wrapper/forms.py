"""The written forms of dates, numbers, URLs and e-mail addresses, as sources of regular expressions.

Every repeat is bounded or cannot overlap its neighbour, so a search takes time in proportion to the text.
"""

import re

_MONTH = (
    r"(?:jan(?:uary|eiro)?|feb(?:ruary)?|fev(?:ereiro)?|mar(?:ch|ço)?|apr(?:il)?|abr(?:il)?|may|maio?|jun(?:e|ho)?"
    r"|jul(?:y|ho)?|aug(?:ust)?|ago(?:sto)?|sep(?:t|tember)?|set(?:embro)?|oct(?:ober)?|out(?:ubro)?"
    r"|nov(?:ember|embro)?|dec(?:ember)?|dez(?:embro)?)\b\.?"
)
DATE = (
    r"\b(?i:\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d\d(?:\d\d)?|\d\d?[.-]\d\d?[.-]\d{4}"
    rf"|\d\d?(?:st|nd|rd|th)?[ -](?:de )?{_MONTH}(?:,?[ -](?:de )?\d{{4}})?"
    rf"|{_MONTH} (?:\d{{4}}|\d\d?(?:st|nd|rd|th)?(?:,? \d{{4}})?))(?!\d)"
)
URL = r"\b(?:https?://|www\.)\S+"
EMAIL = r"\b[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}"
NUMBER = r"\b\d+(?:[.,:]\d+){0,6}\b"

DATE_PATTERN = re.compile(DATE)
URL_PATTERN = re.compile(URL)
