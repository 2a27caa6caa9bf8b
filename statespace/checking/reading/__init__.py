"""Reads what people write about a puzzle. What has two readings is refused, not guessed at.

`answers` is the way in. A list among prose goes through `lists` and `entries`; any other text
through `lines` and `scripts`. Each line or entry is read by `grammar` or, for a `Problem`, by
`labels`. What comes out is a `Script` of `steps`, which `senses` settles as a whole.
"""
