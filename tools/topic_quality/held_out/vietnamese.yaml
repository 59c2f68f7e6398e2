# Model-labelled. scoring.py explains the fields.
checksum: '662a1f09c83285d4'
issues:
  the battery drains:
    names: ['batter(y|ies)|(?<!sạc )\b[pb]in\b']
    rows: [24, 29, 72, 85, 91, 123, 134, 140, 150, 161, 163, 191, 200, 227, 248, 287, 311, 316, 320, 360, 374, 381, 408,
      414, 415, 438, 446, 454, 457, 461, 463, 464, 472, 491, 492, 507, 509, 513, 515, 519, 529, 567, 607, 626, 633, 645]
  lag and freezing:
    names: ['\blag|freez|frozen|stutter|sluggish|\bhangs?\b|performance|slow(?! ?(to )?charg)(?<!charging is slow)',
      'giật|\bđơ\b|\btreo|đứng (máy|hình)|(máy|chạy|xử lý) (\w+ )?chậm|^chậm$|(không|ko|k) mượt|hiệu năng']
    rows: [9, 13, 24, 32, 74, 75, 76, 85, 86, 103, 112, 124, 134, 159, 175, 196, 209, 248, 251, 275, 278, 290, 296, 303,
      311, 316, 348, 360, 374, 381, 384, 387, 420, 433, 438, 492, 501, 502, 504, 507, 513, 546, 583, 616, 623, 632]
  weak signal and Wi-Fi:
    names: ['wi.?fi|signal|network|reception|connect|internet|\b[34]g\b|sóng|mạng|kết nối']
    rows: [17, 29, 103, 119, 123, 125, 134, 154, 186, 212, 224, 251, 290, 310, 311, 338, 408, 410, 415, 420, 438, 454,
      463, 491, 546, 575]
  the touch screen:
    names: ['touch|unresponsive screen|cảm ứng']
    rows: [9, 37, 42, 86, 112, 117, 141, 161, 175, 227, 250, 415, 498, 501, 507, 537, 616, 637, 646, 657]
  the camera:
    names: ['camera|photo|picture|chụp|\bcam\b']
    rows: [9, 13, 42, 85, 190, 278, 316, 353, 384, 414, 481, 509, 577, 623, 672]
  it gets hot:
    names: ['heat|\bhot\b|nóng']
    rows: [16, 33, 72, 94, 140, 150, 213, 315, 348, 374, 431, 438, 513, 607, 628]
  returns and warranty:
    names: ['warranty|return|exchange|refund|bảo hành|đổi (trả|máy|hàng)|trả (máy|hàng)']
    rows: [24, 138, 200, 287, 310, 388, 440, 446, 509, 513, 529, 538, 626, 645]
  fingerprint and face unlock:
    names: ['fingerprint|unlock|face (id|recog)|vân tay|khuôn mặt|mở kh(óa|oá)']
    rows: [85, 103, 140, 175, 316, 320, 456, 519, 522, 567, 583, 645]
  slow or faulty charging:
    names: ['charg(e|es|er|ing)\b|sạc']
    rows: [125, 213, 227, 299, 343, 431, 457, 503, 504, 513, 522]
  screen faults:
    names: ['(?<!touch )(?<!touch)screen|display|màng? hình']
    rows: [29, 56, 224, 299, 382, 391, 415, 472, 518, 560, 645]
  the speaker:
    names: ['speaker|sound|audio|volume|\bloa\b|âm thanh|\brè\b']
    rows: [72, 124, 154, 158, 175, 181, 248, 251, 384]
  it shuts down or restarts:
    names: ['restart|reboot|shut|(turn|power|switch)\w* (itself )?off|(sập|tắt) nguồn|tự tắt|khởi động lại']
    rows: [42, 56, 121, 190, 200, 311, 481, 538]
  overpriced:
    names: ['pric|expensive|\bđắt|\bmắc\b|giá (\w+ )?cao|^(mức |tầm )?giá$']
    rows: [95, 183, 320, 401, 457, 519, 583]
  adverts pop up:
    names: ['\bads?\b|advert(s|isements?)\b|pop.?up|quảng cáo']
    rows: [32, 49, 414, 501, 502, 585]
  apps crash:
    names: ['crash|force.?clos|văng|tự thoát']
    rows: [9, 196, 212, 381]
