"""Shows any game's board in a terminal.

`pane` holds the cursor and the keys, and `layout` gives each zone its room. Each kind of zone is
drawn once: dice and cards in `pieces`, sheets, seats and grids in `tables`, the rest in `lists`.
"""
