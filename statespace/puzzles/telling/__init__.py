"""FORWARD to statespace.puzzles.prose"""
