"""Who may reach a served library. `guard.Guard` is the way in."""
