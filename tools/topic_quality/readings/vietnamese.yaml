# Model-labelled, by a reader that saw only the numbered clauses. reader.py explains the fields.
Lag and freezing:
  words: [lag, đơ, giật, đứng máy, treo máy, chạy chậm, không mượt, bị đứng]
  clauses: [3,5,12,17,20,24,37,43,63,65,80,83,88,90,97,104,111,113,130,139,145,164,169,172,190,202,203,243,248,266,269,274,281,284,288,292,302,311,312,317,321,332,345,354,356,357,362,383,385,388,406,408,416,432,437,441,449,451,453,458,462,464,472,488,505,510,515,520,527,528,529,531,539,560,562,563,568,602,606,612,621,623,630,653,684,692]
Battery drains fast:
  words: [hao pin, tụt pin, pin tụt, nhanh hết pin, pin nhanh hết, tuột nhanh, pin kém, pin tệ]
  clauses: [18,20,39,42,45,49,52,67,91,110,133,147,162,168,179,192,208,231,232,236,239,262,275,286,288,312,316,322,341,351,370,371,373,377,390,394,444,452,459,460,464,470,474,478,506,512,531,538,542,561,569,571,601,607,625,641,643,695]
Poor camera quality:
  words: [camera, chụp hình, chụp ảnh, cam trước, máy ảnh, nhòe, vỡ ảnh, không nét]
  clauses: [3,70,101,104,110,138,157,161,180,187,209,216,234,238,250,253,329,330,358,360,366,388,397,422,447,520,530,535,536,540,544,546,547,557,561,562,608,612,615,630,661,673,686,689,693,696,698]
Poor gaming performance:
  words: [chơi game, liên quân, pubg, chiến game, call of duty, văng game]
  clauses: [5,17,37,43,63,83,90,124,175,202,243,266,269,302,346,356,408,416,437,449,453,470,482,488,495,505,520,559,597,605,621,653,654,669,687]
Weak mobile signal:
  words: [sóng yếu, bắt sóng kém, mất sóng, 4g, 3g, bắt mạng, sóng kém]
  clauses: [21,33,51,59,82,103,107,145,177,226,266,272,366,383,388,418,433,462,489,491,498,519,557,589,605,633,674]
Weak or dropping wifi:
  words: [wifi, bắt wifi, wifi yếu, wifi kém, wf, mất wifi]
  clauses: [79,119,129,145,183,271,296,309,335,390,409,445,533,575,581,589,594,633,663,674,678,691]
Unreliable fingerprint unlock:
  words: [vân tay, cảm biến vân tay, mở khóa vân tay, lỗi vân tay]
  clauses: [13,32,125,163,228,260,308,314,320,353,377,378,395,401,445,452,466,470,473,491,508,531,574,606,672,682,690]
Touchscreen faults:
  words: [cảm ứng, loạn cảm ứng, lỗi cảm ứng, cảm ứng kém, cảm ứng loạn]
  clauses: [3,12,27,66,76,113,139,165,190,252,303,381,409,457,485,524,532,559,560,563,564,608,631,666,669,687]
Poor or faulty display:
  words: [màn hình tối, sọc, độ sáng, lỗi màn hình, nhấp nháy, bị vàng, hở sáng, màn hình kém]
  clauses: [46,82,100,112,142,229,230,265,278,294,302,305,333,364,406,407,424,438,455,481,504,552,568,609,612,695,700]
Prices too high:
  words: [giá quá mắc, không xứng đáng, so với giá, hơi cao, quá cao, giá cắt cổ, tầm giá]
  clauses: [89,94,120,222,226,266,291,318,333,369,410,555,561,579,620,636,647,667,674,679,685]
Phone overheats:
  words: [nóng máy, máy nóng, nóng, sạc nóng]
  clauses: [12,43,61,108,130,140,179,190,205,286,289,303,359,364,458,486,489,550]
Slow or failed charging:
  words: [sạc chậm, sạc lâu, không sạc đầy, không đầy pin, lỗi sạc, sạc nhanh, mới đầy]
  clauses: [20,48,132,149,231,280,304,307,334,344,379,526,561,582,592,624]
Speaker and microphone problems:
  words: [loa, loa rè, loa nhỏ, âm thanh, mic, loa thoại]
  clauses: [16,30,56,121,127,153,155,266,302,323,402,419,423,438,494,496,565,600,607,646]
Fault persists after replacement:
  words: [vẫn bị, lại bị tiếp, vẫn lỗi, đã đổi, vẫn vậy, bảo hành 2 lần]
  clauses: [37,40,47,58,73,84,92,121,122,188,228,314,372,455,457,482,558,616,677,694]
Poor warranty and returns:
  words: [bảo hành, đổi trả, cho trả lại, khấu trừ, chăm sóc khách hàng, đổ thừa]
  clauses: [53,102,144,186,194,210,277,278,310,334,429,463,518,551,570,634,641,699]
Misleading sales advice:
  words: [tư vấn, nhân viên tư vấn, như quảng cáo, ép khách, bị lừa]
  clauses: [20,104,106,117,136,152,196,365,388,428,476,545,697]
Shuts down or won't start:
  words: [tắt nguồn, sập nguồn, cúp nguồn, không nhận nguồn, tự động khởi động]
  clauses: [78,145,221,274,467,573,616,657]
Unreliable face unlock:
  words: [khuôn mặt, nhận diện khuôn mặt, mở khóa khuôn mặt, khuân mặt]
  clauses: [231,308,353,491,567,574,606,689]
Apps crash or exit:
  words: [văng, bị out, văng ứng dụng, out ra]
  clauses: [15,105,203,272,284,606,628,653]
Missed messages and alerts:
  words: [nhận được tin nhắn, lỗi tin nhắn, mất rung, có rung, thông báo]
  clauses: [29,33,68,146,158,246,353,393,553,603]
