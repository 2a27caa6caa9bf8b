"""Judges answers. What has two readings is refused, and legality never picks between them.

    text → `blocks` → its lines → `answers` → `steps` → `scripts` → `referee` → `verdicts`

`answers` has each line read: by the `grammar` of a river puzzle, in the words of its `vocabulary`,
or by the `labels` of a `Problem`. `tables` and `tuples` read those forms.
"""
