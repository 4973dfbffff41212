"""Every question of a problem, answered by a model that can only answer one with a number.

The paper's problems ask one thing each. Here a text is cut into its parts, each part is put to
the model as a problem of its own, and a yes or no, a time of day or a remainder is built on the
number that comes back.
"""
