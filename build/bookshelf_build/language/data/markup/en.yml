# What stands before the number of a printed page, as in "[Pg 12]". An abbreviation has its stop.
page_words: page pages pg. p. pp.
# A word processor's paragraph style is a block quotation if its name has one of these words.
quotation_style_words: quote quotation quotations blockquote extract epigraph
# What a text file puts first inside the brackets of a caption or a side note.
typed_aside_words: Illustration Sidenote
# Alternative text that has only these words does not describe its picture.
picture_words: image img picture pic photo figure fig graphic illustration decoration decorative ornament logo icon cover inline alt blank spacer
# What may stand before the label at the start of a note, as in "Footnote 3".
note_words: footnote note
