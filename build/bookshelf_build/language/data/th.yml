english_name: Thai
script: thai
