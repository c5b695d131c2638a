english_name: Hindi
script: devanagari

division_words:
  part: भाग
  chapter: अध्याय

negations: नहीं नही न ना मत बिना बगैर बग़ैर कभी
pronouns: मैं तू तुम आप वह वे यह ये हम उसने उसे उन्होंने उन्हें उसका उसकी उसके
