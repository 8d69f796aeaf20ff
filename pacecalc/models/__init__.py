"""The arithmetic: numbers in, numbers and enums out. Lengths are metres and times seconds."""
