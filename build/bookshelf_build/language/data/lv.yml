negations: ne nē nav bez diez
negation_pattern: '\b(?:ja)?ne\w+'
forward_negations: ne bez
pronouns: es tu viņš viņa mēs jūs viņi viņas viņu
