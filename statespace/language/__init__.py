"""The words that users read: whole-sentence templates, in a folder for each language."""

from statespace.language.sentences import ENGLISH, Language, load_language

__all__ = ["ENGLISH", "Language", "load_language"]
