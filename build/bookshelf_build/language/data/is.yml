negations: >
  ekki ei eigi aldrei enginn engin ekkert engan enga engum engri engu einskis engrar engir engar
  engra hvorki né hvergi án varla sjaldan nei
forward_negations: án né hvorki
pronouns: ég þú hann hún það við þeir þær þau hana honum henni
