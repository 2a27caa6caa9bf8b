"""FORWARD to statespace.space.conversions"""

# ruff: noqa
from statespace.space.conversions import graphml as graphml
from statespace.space.conversions import node_link as node_link
from statespace.space.conversions import csv as csv
from statespace.space.conversions import WRITERS as WRITERS
