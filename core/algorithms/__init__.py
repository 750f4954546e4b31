"""The textbook algorithms that several topics share: arrays in, arrays out."""
