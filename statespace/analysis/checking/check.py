"""FORWARD to statespace.checking.check"""

# ruff: noqa
from statespace.checking.check import check as check
from statespace.checking.check import check_each as check_each
from statespace.checking.check import mark as mark
from statespace.checking.check import _Judge as _Judge
