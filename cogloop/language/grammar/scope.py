"""What depends on each condition. Where that is unclear, more depends on it rather than less."""

from collections.abc import Sequence
from dataclasses import replace

from cogloop.language.grammar.chart import Chart
from cogloop.language.grammar.meaning import Conditional, Piece

Node = Piece | Conditional
REQUESTS = ("command", "query", "question")
_LINKS = ("polite", "break", "stop", "join", "verify", "idle")
_HEADS = ("if", "unless", "check")


def structure(chart: Chart, pieces: Sequence[Piece]) -> list[Node]:
    nodes: list[Node] = []
    sentence = 0
    for n, piece in enumerate(pieces):
        if piece.role == "stop":
            sentence = len(nodes)
        elif piece.role.removesuffix(" after") in _HEADS:
            rest = pieces[n + 1 :]
            following = next((p.role for p in rest if p.role not in _LINKS), "otherwise")
            if piece.role == "check" and following in ("if", "unless"):  # the condition is then said in full
                nodes.append(replace(piece, role="aside"))
                continue
            first = len(nodes)
            if piece.role.endswith(" after") or (following == "otherwise" and piece.role != "check"):
                requests = [k for k, node in enumerate(nodes) if _is_request(node)]
                first = next((k for k in requests if k >= sentence), requests[0] if requests else first)
            return nodes[:first] + _conditional(chart, piece, nodes[first:], rest)
        elif piece.role not in _LINKS:
            nodes.append(piece)
    return nodes


def _is_request(node: Node) -> bool:
    return isinstance(node, Conditional) or node.role in REQUESTS


def _branch(chart: Chart, head: Piece, role: str) -> str | None:
    """ "If he has not" repeats a condition that was itself denied, and denies one that was not."""
    if role not in ("if_it_is", "if_it_is_not"):
        return role if role in ("if_so", "otherwise") else None
    says_not = chart.holds("not", head.start, head.end) and not chart.holds(
        "either_way", head.start, head.end
    )
    denied = says_not and getattr(head.value, "negated", False)
    return "if_so" if (role == "if_it_is") != (denied != head.role.startswith("unless")) else "otherwise"


def _conditional(chart: Chart, head: Piece, earlier: list[Node], rest: Sequence[Piece]) -> list[Node]:
    branches: dict[str, list[Piece]] = {"if_so": [], "otherwise": [], "after": []}
    branch = "after" if earlier else "if_so"
    for n, piece in enumerate(rest):
        nested = any(p.role in _HEADS for p in branches[branch])
        opened = _branch(chart, head, piece.role)
        if piece.role == branch == "otherwise":  # "If she has not, chase her. Otherwise …"
            opened = "if_so"
        if opened and not nested and not any(p.role in REQUESTS for p in branches[opened]):
            branch = opened
        elif piece.role in _HEADS and _new_sentence(rest[:n]) and branches[branch]:
            chained = branch != "otherwise" and any(p.role == "otherwise" for p in rest[n:])
            branches["otherwise" if chained else "after"] += rest[n:]  # the last "otherwise" is for them all
            break
        else:
            branches[branch].append(piece)
    then, otherwise = earlier + structure(chart, branches["if_so"]), structure(chart, branches["otherwise"])
    inside: list[Node] = [head, *then, *otherwise]
    start, end = min(node.start for node in inside), max(node.end for node in inside)
    node = Conditional(head.value, tuple(then), tuple(otherwise), start, end, head.role.startswith("unless"))
    return [node, *structure(chart, branches["after"])]


def _new_sentence(before: Sequence[Piece]) -> bool:
    """Whether a request has just ended, so that the next condition stands by itself."""
    said = [piece.role for piece in before if piece.role not in _LINKS]
    return bool(said) and said[-1] in REQUESTS and before[-1].role in ("stop", "join", "break")
