"""Safetensors weights of the SmolLM family as a GGUF file, with NumPy alone."""

import json
import math
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from cogloop.errors import InputError, require

PRECISIONS = ("q4_0", "q8_0", "f16")
_STORED = {"BF16": "<u2", "F16": "<f2", "F32": "<f4"}
_SPLITTING: dict[tuple[str, ...], str] = {
    ("llama", "Digits", "ByteLevel"): "smollm",
    ("smollm3", "Split", "ByteLevel"): "llama-bpe",
}

Weights = np.ndarray[Any, Any]


def family(folder: Path) -> tuple[str, str]:
    """llama.cpp's names for the model's network and for its way of splitting words.

    Other families order their weights or split their words differently, and would convert to nonsense.
    """
    config, tokenizer = _read(folder, "config.json"), _read(folder, "tokenizer.json")
    splitters = [step.get("type") for step in (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])]
    network = str(config.get("model_type"))
    splitting = _SPLITTING.get((network, *splitters))
    if splitting is None or config.get("rope_scaling"):
        raise InputError("Only SmolLM models can be converted. For another, name a repository of GGUF files.")
    return network, splitting


def convert(folder: Path, target: Path, precision: str, progress: Callable[[int, int], object]) -> None:
    gguf = require("gguf", "local")
    network, splitting = family(folder)
    config = _read(folder, "config.json")
    writer = gguf.GGUFWriter(target, network, use_temp_file=True)
    _describe_network(writer, config)
    writer.add_tokenizer_pre(splitting)
    _describe_tokenizer(writer, folder, config)
    writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_{precision.upper()}"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    tensors = [tensor for file in sorted(folder.glob("*.safetensors")) for tensor in _tensors(file)]
    for done, (name, stored) in enumerate(tensors, 1):
        weights = _floats(stored)
        if name.endswith("q_proj.weight"):
            weights = _interleave(weights, config["num_attention_heads"])
        elif name.endswith("k_proj.weight"):
            weights = _interleave(weights, config["num_key_value_heads"])
        kind = gguf.GGMLQuantizationType[_precision_of(name, weights, precision)]
        renamed = names.get_name(name, try_suffixes=(".weight",))
        writer.add_tensor(renamed, gguf.quants.quantize(weights, kind), raw_dtype=kind)
        progress(done, len(tensors))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _precision_of(name: str, weights: Weights, precision: str) -> str:
    if weights.ndim == 1:
        return "F32"
    # The embeddings also score the output, where four bits cost the most.
    return "Q8_0" if precision == "q4_0" and ".layers." not in name else precision.upper()


def _describe_network(writer: Any, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(float(config["rope_theta"]))
    writer.add_vocab_size(config["vocab_size"])


def _describe_tokenizer(writer: Any, folder: Path, config: dict[str, Any]) -> None:
    from gguf import TokenType

    tokenizer = _read(folder, "tokenizer.json")
    tokens = {number: text for text, number in tokenizer["model"]["vocab"].items()}
    kinds = {}
    for added in tokenizer["added_tokens"]:
        tokens[added["id"]] = added["content"]
        kinds[added["id"]] = TokenType.CONTROL if added["special"] else TokenType.USER_DEFINED
    numbers = range(config["vocab_size"])
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_token_list([tokens[number] for number in numbers])
    writer.add_token_types([kinds.get(number, TokenType.NORMAL) for number in numbers])
    writer.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    if (folder / "chat_template.jinja").is_file():
        writer.add_chat_template((folder / "chat_template.jinja").read_text("utf-8"))
    elif template := _read(folder, "tokenizer_config.json").get("chat_template"):
        writer.add_chat_template(template)


def _tensors(file: Path) -> Iterator[tuple[str, Weights]]:
    """The file's tensors, mapped and not read. The safetensors library cannot give bfloat16 to NumPy."""
    with file.open("rb") as stream:
        size = int.from_bytes(stream.read(8), "little")
        header = json.loads(stream.read(size))
    header.pop("__metadata__", None)
    for name, tensor in header.items():
        start, shape = 8 + size + tensor["data_offsets"][0], tensor["shape"]
        yield name, np.memmap(file, _STORED[tensor["dtype"]], "r", start, math.prod(shape)).reshape(shape)


def _floats(stored: Weights) -> Weights:
    if stored.dtype == np.uint16:  # bfloat16 is the upper half of a float32
        return (np.asarray(stored, np.uint32) << 16).view(np.float32)
    return np.asarray(stored, np.float32)


def _interleave(weights: Weights, heads: int) -> Weights:
    """Transformers rotates a head's two halves against each other; llama.cpp rotates neighbouring pairs."""
    return weights.reshape(heads, 2, -1, weights.shape[-1]).swapaxes(1, 2).reshape(weights.shape)


def _read(folder: Path, name: str) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / name).read_bytes()))
    except (OSError, TypeError, ValueError):
        raise InputError(f"There is no GGUF file there, and no readable {name} to convert from.") from None
