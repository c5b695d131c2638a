# Words before which a hyphen hangs, as in "pre- and post-war".
after_hanging_hyphen: and or nor
# Words that also build longer ones with no hyphen.
solid_prefixes: con counter dis for fore inter mis non out over per pre pro sub super under with
solid_suffixes: able age ant ate ful fully hood ing less ness ship some ward wise
