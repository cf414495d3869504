"""Characters and spaces that fonts and OCR programs put in place of those that people type."""

import re
import unicodedata

# Radicals that Unicode does not decompose, or decomposes into a form that simplified Chinese does not use.
_RADICALS = str.maketrans(
    "⺁⺇⺌⺎⺏⺐⺒⺓⺔⺕⺖⺘⺙⺛⺝⺞⺠⺡⺢⺣⺤⺦⺨⺩⺫⺬⺭⺮⺯⺰⺱⺲⺶⺷⺸⺹⺺⺻⺼⺽⺾⺿⻀⻁⻂⻃⻄⻅⻆⻇⻈⻉⻊⻋⻌⻍⻎⻏⻐⻑⻒⻓⻔⻖⻗⻘⻙⻚⻛⻜⻝⻞⻟⻠⻡⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⼾",
    "厂几小兀尣尢巳幺彑彐忄扌攵旡月歺民氵氺灬爫丬犭王罒示礻竹糹纟罓罒羊羊羊耂肀聿肉臼艹艹艹虎衤覀西见角角讠贝足车辶辶辶阝钅長镸长门阝雨青韦页风飞食食飠饣首马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀户",
)
# Radicals, compatibility ideographs, ligatures, and the joined forms of Arabic letters.
_LOOK_ALIKES = re.compile("[\u2e80-\u2fdf\uf900-\ufdff\ufe70-\ufefc]")
# Joined to its word, a footnote's mark would make another word of it.
_NOTE_MARK = re.compile("(?<=[A-Za-z]{3})(?=[¹²³⁴-⁹])")
_HAN = "\u3040-\u30ff\u3400-\u9fff"
_MARKS = "，。、：；！？（）《》“”【】"
_SPACED = re.compile(f"[{_HAN}][ \u3000]")
_GAP = re.compile(f"(?<=[{_HAN}{_MARKS}]) (?=[{_HAN}{_MARKS}])")
_BETWEEN_WORDS = re.compile(f"(?<=[{_HAN}]) (?=[{_HAN}])")
_FIGURE_AMONG_WORDS = re.compile(rf"(?<=[{_HAN}])(?: \d){{3,}} (?=[{_HAN}{_MARKS}])")
_SINGLES = re.compile(f"(?<![{_HAN}])[{_HAN}](?:[ \u3000]{{1,4}}[{_HAN}](?![{_HAN}]))+")
_AT_FIGURES = re.compile(rf"(?<=[{_HAN}{_MARKS}]) (?=\d)|(?<=\d) (?=[{_HAN}{_MARKS}])")
_SPACED_FIGURE = re.compile(r"(?<![\dA-Za-z])\d(?: [\d.](?![\dA-Za-z]))+")


def as_typed(text: str) -> str:
    """The text as somebody who searches for it would type it."""
    if text.isascii():
        return text
    text = _LOOK_ALIKES.sub(lambda found: unicodedata.normalize("NFKC", found[0].translate(_RADICALS)), text)
    text = _NOTE_MARK.sub(" ", unicodedata.normalize("NFC", text))
    return "\n".join(map(_closed_up, text.split("\n"))) if _SPACED.search(text) else text


def _closed_up(line: str) -> str:
    """OCR puts spaces between Chinese characters or words. A list of names has spaces too, but no lone characters."""
    words = re.findall(f"[{_HAN}]+", re.sub("（.）", "", line))
    lone = sum(len(word) == 1 for word in words)
    if len(_BETWEEN_WORDS.findall(line)) >= 3 and lone * 5 >= len(words):
        if lone == len(words):
            line = _SPACED_FIGURE.sub(_without_spaces, line)
        return _AT_FIGURES.sub("", _GAP.sub("", line))
    return _FIGURE_AMONG_WORDS.sub(_without_spaces, _SINGLES.sub(_without_spaces, line))


def _without_spaces(found: re.Match[str]) -> str:
    return "".join(found[0].split())
