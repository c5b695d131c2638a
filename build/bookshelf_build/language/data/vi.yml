english_name: Vietnamese
script: latin
commonest_words: và của là không có một người những được

division_words:
  part: phần
  chapter: chương

negations: không chẳng chả chưa đừng chớ chửa vô phi bất
negation_lookalikes: >
  chàng cha chúa chùa chua chữa chứa dùng đúng đứng dừng dựng dụng dung cho chỗ chờ chợ chó chở vợ
  vỏ vỡ võ bắt bật bát phí
pronouns: tôi ta nó hắn họ chúng
