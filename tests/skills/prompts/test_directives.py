import threading

import pytest

from cogloop.errors import CogloopError
from cogloop.skills.prompts import PromptError


@pytest.mark.parametrize(
    ("body", "result"),
    [
        ("$set: {a: 1, b: '?=a + 1'}\n$get: b", 2),
        ("$set: {a: 1, b: no}\n$get: [a, b]", {"a": 1, "b": "no"}),
        ("$echo: one\n$ret\n$echo: two", "one"),
        ("$ret: {list: ['{{1 + 1}}', '?=1 + 1']}", {"list": ["2", 2]}),
        ("$if: 1 > 2\nthen: {$ret: a}\nelse:\n  - $if: ?=true\n    then:\n      $ret: b", "b"),
        ("$if: missing\nthen: {$ret: a}\n$ret: b", "b"),
        ("$set: {s: ''}\n$for: (i, x) in ['a', 'b']\ndo:\n  $set: {s: '{{s}}{{i}}{{x}}'}\n$get: s", "0a1b"),
        ("$set: {n: 0}\n$for: 1..4\ndo:\n  $set: {n: '?=n + value'}\n$get: n", 10),
        ("$set: {n: 1}\n$while: n < 9\ndo:\n  - $set:\n      n: ?=n * 2\n$get: n", 16),
        ("$echo('a: b # c') -> $set('x')\n$get: x", "a: b # c"),
        ("$echo: |\n  -> not a chain\n  $print", "-> not a chain\n$print\n"),
    ],
)
def test_directives(load, body, result):
    assert load(body)() == result


@pytest.mark.parametrize(
    ("subject", "result"),
    [("Hi Ann", "Ann"), (12, "large"), ("3", "few"), ("b", "listed"), (-4, "even"), ("?", "other")],
)
def test_match_takes_the_first_case_that_fits(load, subject, result):
    prompt = load("""
        $match(x):
          /hi (?<name>\\w+)/i: {$echo: "{{name}}"}
          "> 10": {$echo: large}
          1..5: {$echo: few}
          "[a, b]": {$echo: listed}
          ?=value is number and value is even: {$echo: even}
          _: {$echo: other}
        """)
    assert prompt(x=subject) == result


def test_all_matches_run_at_once_when_parallel_and_keep_their_order(load):
    both = threading.Barrier(2, timeout=30)

    def answer(request):
        both.wait()
        return request.messages[-1].content.upper()

    prompt = load(
        """
        $match("ab", allMatches=true, parallel=true):
          /a/: [one, assistant: "[[x]]"]
          /z/: [$ret: never]
          /b/: [two, assistant: "[[y]]"]
        $ret: ?=LatestResult + [x, y]
        """,
        answer,
        answer,
    )
    assert prompt() == ["ONE", "TWO", "ONE", "TWO"]


def test_a_chain_passes_the_last_content_on(load, write):
    write("translate", '---\ninput: [to, content]\n---\n"To {{to}}: {{content}}"')
    printed = []
    prompt = load('Joke\n$AI: {seed: 1}\n-> translate(to="de") -> $print', "ha", "haha", show=printed.append)
    assert prompt() == "haha"
    assert printed == ["haha"]
    assert prompt.sent()[1] == [("user", "To de: ha")]


def test_calls_to_prompts_are_cached_unless_told_otherwise(load, write):
    write("other", '"{{x}}"')
    prompt = load('assistant: "[[@other(x=1)]] [[@other(x=1)]] [[@other(x=1, memoized=false)]]"', "a", "b")
    assert prompt() == "a a b"


def test_imported_functions_are_called_and_their_faults_located(load, write):
    write("sums.py", "def double(x): return 2 * x\nasync def half(x): return 1 / x")
    header = "---\nimport: sums.py\n---\n"
    assert load(header + "assistant: \"[[@$double('{{n}}')]] [[@$half([2][0])]]\"")(n=4) == "44 0.5"
    assert load(header + "$echo: 4\n-> $double")() == 8
    with pytest.raises(CogloopError, match=r"main.ai.yaml:4: \$half failed with ZeroDivisionError"):
        load(header + "$half(0)")()


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("$while: true\ndo: {$echo: x}", "has not ended"),
        ("$for: 99999999999\ndo: {$echo: x}", "more than 1,000 items"),
        ("$for: 900\ndo:\n  $for: 900\n  do: {$echo: x}", "steps"),
        ("$echo: x\n-> main", "nested more than"),
        ("$ret: \"{{'x' * 10**9}}\"", "characters"),
        ("$ret: ?=9 ** (9 ** 9)", "too large"),
        ('$ret: "{% for a in range(999) %}{% for b in range(999) %}{% endfor %}{% endfor %}"', "steps"),
        ("$ret: \"{% for a in range(9999) %}{{'x' * 999}}{% endfor %}\"", "characters"),
        ("$set: {s: x}\n$for: 99\ndo:\n  $set:\n    s: ?=s ~ s", "characters"),
        ("$ret: ?=''.__class__", "unsafe"),
        ("$ret: \"{{'x'.ljust(10**9)}}\"", "unsafe"),
        ("$ret: \"{{'%999999999s' % 1}}\"", "characters"),
        ("$ret: \"{{'{:999999999}'.format(1)}}\"", "characters"),
        ("$ret: \"{{'a' | indent(10**9, true)}}\"", "characters"),
        ("$ret: \"{{ file('../../outside') }}\"", "not a file in"),
        ("user: '{{tpyo}}'", "'tpyo' is undefined"),
    ],
)
def test_loops_depth_and_templates_are_bounded(load, body, message):
    with pytest.raises(PromptError, match=message):
        load(body)()


def test_an_expression_has_pythons_plain_functions_and_their_names_stay_free(load):
    prompt = load(
        '$set: {sum: "?=sum(prices)"}\n$ret: "?=str(max(sum, 3)) if tax is None and not min else 0"'
    )
    assert prompt(prices=[2, 5], tax=None) == "7"
