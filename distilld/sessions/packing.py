"""Compressing what the index stores. A change here needs a migration that empties the index."""

import hashlib
import zlib

import zstandard

# Zstandard is three times as quick, but gains almost nothing on a few sentences.
_SHORT_BYTES = 800
_RAW_DEFLATE = -12
# A short text repeats little of itself, so it is compressed as if it followed this.
_PRIMER = b"""{"position": [0, 0], "session": {"id": "session-", "cwd": "/home/", "provider": "deepseek-official", \
"model": "deepseek-flash", "seed_length": 0, "seed_markers": 0, "parent": "", "first_cwd": "/Users/"}, "end": 0, \
"checksum": 0, "problem": ""} function database server request response config update change return value error \
failed running project folder version command script build check test file code line name data user page list \
problem question example different important together something anything everything nothing people friends family \
little better always never already actually really pretty probably maybe again another other every first last next \
before after between during through without while since until because though still even also just only very much \
more most some many right good great nice sure happy hard easy new long time today yesterday week year thing way \
work working make making take taking look looking feel feeling think thinking going trying getting doing being \
started wanted needed found made said come keep help show tell give know like love hope sounds looks means should \
could would might which where when what's that's it's there's you're we're they're don't doesn't didn't can't isn't \
I'll I've I'm Let me Can you Could you Do you Have you Thank you Thanks for Please How about What do you Why does \
Yes, No, Done. It was It is This is That is There are We have I have I think a lot of one of the out of some of \
such as so that to be to do to get to see to make have been has been will be with you for you your our their them \
they his her my me from the about the into the with the for the on the at the in the of the to the and the is a \
","completed","",[],[]]"""


def pack(data: bytes) -> bytes:
    if len(data) > _SHORT_BYTES:
        return zstandard.compress(data, 1)
    compressor = zlib.compressobj(wbits=_RAW_DEFLATE, memLevel=4, zdict=_PRIMER)
    # The first byte tells the two kinds apart.
    return b"\0" + compressor.compress(data) + compressor.flush()


def unpack(packed: bytes) -> bytes:
    if packed[0]:
        return zstandard.decompress(packed)
    return zlib.decompressobj(_RAW_DEFLATE, _PRIMER).decompress(packed[1:])


def tag(name: bytes, size: int) -> int:
    """A number of `size` bytes to look a long name up by."""
    return int.from_bytes(hashlib.blake2b(name, digest_size=size).digest(), signed=True)
