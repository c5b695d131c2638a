# English. This file explains every key; another language's file gives the keys that it needs.

# Words after which a full stop ends no sentence.
abbreviations: mr mrs ms messrs dr st prof rev capt col gen lt sgt mt vol vols pp ch cf viz vs fig
