"""Sampling under a grammar with llama-cpp-python, so that no grammar can end the process.

Its own `grammar=` follows a null pointer when a grammar does not parse, and aborts when one leaves no token
to choose. So the grammar is kept outside its chain of samplers, where both cases can be seen.
"""

import ctypes
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from cogloop.errors import InputError
from cogloop.models.chat import Request
from cogloop.models.gbnf import grammar_of
from cogloop.models.schema_forms import sampled_form


@contextmanager
def constraint(llama: Any, request: Request) -> Iterator["_Steering | None"]:
    """A logits processor that holds the model to the request's choices, grammar or schema, if it has one."""
    import llama_cpp

    vocabulary = llama_cpp.llama_model_get_vocab(llama.model)
    own = grammar_of(request)
    if own is None and request.schema is None:
        yield None
        return
    for grammar in [own] if own is not None else _json_grammars(request.schema or {}):
        if sampler := llama_cpp.llama_sampler_init_grammar(
            vocabulary, grammar.encode(errors="replace"), b"root"
        ):
            break
    else:
        raise InputError(
            "That is not a valid GBNF grammar. It needs a rule `root`, a definition of every rule that it "
            "uses, and no left recursion."
        )
    steering = _Steering(sampler, llama.n_vocab(), llama.token_eos())
    try:
        yield steering
    finally:
        llama_cpp.llama_sampler_free(sampler)
    if steering.stuck and request.grammar:
        raise InputError("That grammar has a dead end: it reached a place where no text can follow.")


def _json_grammars(schema: Mapping[str, Any]) -> Iterator[str]:
    """Grammars for a schema, the closest first. The answer is validated in any case."""
    from llama_cpp.llama_grammar import JSON_GBNF, json_schema_to_gbnf

    for patterns in (True, False):
        try:
            grammar = json_schema_to_gbnf(json.dumps(sampled_form(schema, patterns)))
        except Exception:  # the converter knows a part of JSON Schema, and fails in many ways on the rest
            continue
        yield grammar
    # Its JSON grammar starts with an object.
    yield JSON_GBNF if schema.get("type") == "object" else JSON_GBNF.replace("::= object", "::= value", 1)


class _Steering:
    def __init__(self, sampler: Any, size: int, end: int) -> None:
        import numpy as np

        self._sampler = sampler
        self._end = end
        self._candidates = np.zeros(size, [("id", np.int32), ("logit", np.float32), ("p", np.float32)])
        self._candidates["id"] = np.arange(size)
        self._started = False
        self.stuck = False

    def __call__(self, tokens: Any, logits: Any) -> Any:
        """The logits with every token ruled out that the grammar forbids. At a dead end, the answer ends."""
        import llama_cpp
        import numpy as np

        scores = self._candidates["logit"]
        if self._started and np.isfinite(scores[tokens[-1]]):
            llama_cpp.llama_sampler_accept(self._sampler, int(tokens[-1]))
        self._started = True
        scores[:] = logits
        data = self._candidates.ctypes.data_as(llama_cpp.llama_token_data_p)
        array = llama_cpp.llama_token_data_array(data=data, size=len(scores), selected=-1, sorted=False)
        llama_cpp.llama_sampler_apply(self._sampler, ctypes.byref(array))
        allowed = scores.copy()
        if not np.isfinite(allowed).any():
            self.stuck, allowed[self._end] = True, 0
        return allowed
