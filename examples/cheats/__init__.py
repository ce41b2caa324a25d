"""A gallery of cheats: modified Lanplay peers, and what honest ones do about them.

`crook` is a real node that can be made to lie. `dice`, `moves`, `cards`, `questions`, `tables` and
`votes` hold the cheats, a few lines each. `gallery` lists them, `peer` runs one as the `lanplay`
command, `trial` seats it with honest processes, and `account` tells the outcome.
"""
