from statespace.checking.check import Marks as Marks  # FORWARD
from statespace.checking.check import mark as mark
