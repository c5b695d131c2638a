english_name: Hebrew
script: hebrew
