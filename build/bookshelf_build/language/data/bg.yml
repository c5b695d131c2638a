english_name: Bulgarian
script: cyrillic
commonest_words: и в не на да се е от че за си това като

negations: не ни нито без никога нищо никой никоя никое никои никого никому никак никъде едва
negation_pattern: '\b(?:няма|недей|никак)\w*'
forward_negations: не ни нито без
pronouns: аз ти той тя то ние вие те него нея тях
