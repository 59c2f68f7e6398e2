# Model-labelled, by a reader that saw only the numbered clauses. reader.py explains the fields.
Slow processing and delivery:
  words: [pengiriman lama, sangat lama, lama dikirim, baru sampai, lama sekali, sameday, lama banget, proses lama]
  clauses: [16,23,41,58,119,132,134,135,136,145,152,178,180,191,300,305,348,387,401,406,408,420,444,484,504,510,542,553,565,606,652,659,665,690,693,696]
Product does not work:
  words: [tidak berfungsi, ga berfungsi, mati, gak nyala, tidak bisa hidup, error, tidak menyala, tdk berfungsi]
  clauses: [12,20,42,92,99,104,107,111,152,160,179,181,194,230,237,269,340,342,363,374,391,396,433,443,469,480,487,505,518,531,556,584,592,602,618,628,629,636,640,641,646,657,674]
Missing items or short quantity:
  words: [barang kurang, kurang 1, tidak lengkap, cuma satu, kekurangan, yg dikirim cuma, dikirim kurang]
  clauses: [36,45,48,66,79,89,102,116,133,143,172,184,206,216,222,241,288,323,325,344,357,372,418,439,448,451,483,502,510,511,516,530,580,648,668]
Arrived broken or defective:
  words: [barang rusak, pecah, patah, cacat, retak, bolong, bocor, reject]
  clauses: [28,38,46,47,56,70,80,114,129,147,162,166,224,266,326,355,365,371,373,383,409,416,417,421,431,457,459,464,468,497,503,534,537,597,615,619,622,633,635,658,671]
Wrong item sent:
  words: [tidak sesuai pesanan, salah kirim, yg dikirim, tdk sesuai pesanan, yg dipesan, diganti barang lain]
  clauses: [2,9,31,44,67,69,78,90,94,141,151,188,202,209,281,310,349,408,481,535,610,620,623,684,695]
Seller slow or silent:
  words: [slow respon, tidak ada respon, ga direspon, tidak dibalas, cuma di read, respon lambat, tidak komunikatif]
  clauses: [18,39,68,72,87,91,123,137,157,196,234,290,301,328,361,364,407,428,471,514,583,631,637,652,659]
Differs from photo or description:
  words: [sesuai gambar, sesuai deskripsi, sesuai dengan foto, di deskripsi, di gambar, iklan, beda sama gambar]
  clauses: [65,138,140,198,203,228,247,267,343,368,390,424,442,454,460,500,502,537,548,555,566,578,595,648,649,664,666,687]
Poor packaging:
  words: [packing, bubble wrap, penyok, kardus, packingnya, plastik tipis, pengemasan, dus]
  clauses: [28,59,106,147,167,187,218,224,229,239,279,297,316,322,347,359,360,375,402,411,460,497,529,558,569,585,591,597,598,614,622,676,680,681,685,689]
Rude or unhelpful service:
  words: [pelayanan, sombong, angkuh, gak sopan, tidak bertanggung jawab, banyak alasan, tanggung jawab]
  clauses: [29,37,58,66,84,87,115,118,169,226,227,296,303,332,365,370,399,415,419,436,462,470,472,478,519,531,541,544,553,562,581,608,624,651,652,655,658]
Thin or poor-quality material:
  words: [tipis, bahan, kualitas buruk, jahitan, kualitas jelek, bahannya, kualitas rendah]
  clauses: [7,8,14,65,86,89,98,105,110,155,168,220,243,244,258,259,271,287,314,392,398,429,499,501,508,546,563,612,616,621,634,669,672,675,698]
Wrong colour sent:
  words: [warna salah, warna, sesuai warna, dikasih warna, varian]
  clauses: [6,63,127,223,276,413,453,507,533,537,564,600,662,682]
Breaks soon after use:
  words: [mudah rusak, mudah patah, baru pake, sehari pake, seminggu rusak, terkelupas, langsung sobek, cepat lepas]
  clauses: [10,34,98,107,109,111,163,204,237,242,246,269,289,382,445,461,488,525,611,621,643]
Order never arrived:
  words: [belum sampai, belum diterima, tidak dikirim, gak datang, ga pernah sampe, barang ga sampai]
  clauses: [50,85,100,184,231,306,318,320,321,356,367,397,444,519,559,568,593,594,596,630,656]
Difficult returns and refunds:
  words: [retur, pengembalian dana, ongkir bolak balik, penukaran, garansi, video unboxing, uang saya kembali, tukar]
  clauses: [52,61,81,92,129,137,157,182,196,232,257,290,299,307,320,330,350,436,452,480,483,490,523,549,582,631,658,700]
Bad smell or taste:
  words: [bau, baunya, rasanya, asin, pahit, wanginya]
  clauses: [35,171,263,268,351,369,410,423,485,550,561,579,587,692]
Not checked before shipping:
  words: [dicek dulu, cek dulu, sebelum dikirim, kurang teliti, QC, quality control, pengecekan]
  clauses: [9,43,44,225,232,325,353,403,414,421,465,466,488,510,575,632,653,662]
Used or unsealed goods:
  words: [bekas, seal, segelan, kotor, berkarat, ex display, rekondisi]
  clauses: [62,194,212,248,292,295,311,313,375,479,609,654]
Expired or spoiled goods:
  words: [expired, expirednya, expiry, basi, berjamur, asem, gak seger]
  clauses: [215,249,263,317,458,467,473,485,532,617,677,692]
Wrong or small size:
  words: [ukuran, ukurannya kecil, agak kecil, beda ukuran, lebih kecil]
  clauses: [73,195,250,324,368,386,390,496,567]
Promised free gift missing:
  words: [free gift, souvenir, hadiah, free teflon, free pouch]
  clauses: [100,260,262,644,650,668]
