"""Python values as JSON and back. Decoding never imports or unpickles.

A value comes back with the same contents and types, or as a gap that `lost_type` reports. What JSON has no
form for is an object with a tag under the key `$`. Its other keys that begin with `$` are structure too.
"""

from cogloop.store.codec.decoding import Decoder, decode, loads
from cogloop.store.codec.encoding import dumps, encode, fingerprint, to_json, untagged
from cogloop.store.codec.gaps import PLAIN, Unbuilt, Unstored, lost_type, unbuilt_type
from cogloop.store.codec.tags import TAG, register

__all__ = [
    "PLAIN",
    "TAG",
    "Decoder",
    "Unbuilt",
    "Unstored",
    "decode",
    "dumps",
    "encode",
    "fingerprint",
    "loads",
    "lost_type",
    "register",
    "to_json",
    "unbuilt_type",
    "untagged",
]
