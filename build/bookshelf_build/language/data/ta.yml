english_name: Tamil
script: tamil
