# Model-labelled. scoring.py explains the fields.
checksum: 'aef880535c970914'
issues:
  it arrived damaged:
    names: ['damaged|defective|arrived broken|broken on arrival|dented|cracked|scratched|leak',
      'cacat|pecah|penyok|retak|lecet|[sr]obek|bocor|bolong|patah|^(barang(nya)? |produk )?rusak$|(datang|sampai|terima|keadaan|kondisi) (\w+ )?rusak']
    rows: [14, 27, 42, 48, 53, 72, 74, 101, 121, 139, 165, 177, 181, 182, 183, 188, 189, 221, 244, 262]
  items are missing:
    names: ['missing (item|part|piece|product|accessor)|(items?|parts?|pieces?) (are |is )?missing|incomplete|quantity',
      'lengkap|(barang|isi|jumlah|pesanan)\w* kurang( \d|$)|kekurangan|kurang (\d|satu)|(cuma|hanya)n? (di ?kirim|\d|satu)|kirim (cuma|hanya)']
    rows: [1, 21, 50, 79, 118, 126, 167, 169, 170, 184, 231, 245, 250, 276, 278, 286, 320, 342]
  slow shipping:
    names: ['deliver|ship|dispatch|arriv & slow|late|delay|long',
      'kirim|proses|sampai|sampe|datang & lama|lambat|telat|lelet',
      '^(pengiriman(nya)?|lambat|shipping|delivery)$']
    rows: [45, 53, 63, 71, 108, 110, 129, 194, 195, 221, 243, 265, 270, 278, 321, 337]
  poor material:
    names: ['(poor|low|bad|cheap) (\w+ )?(quality|material)|\bthin\b|flimsy|workmanship',
      'k[uw]alitas|bahan|tipis|jahitan|murahan']
    rows: [10, 43, 48, 55, 58, 63, 117, 142, 208, 211, 314, 327, 332, 334, 335, 349]
  the wrong item or colour:
    names: ['wrong (item|product|colou?r|order|variant)|different (item|product|colou?r)|not (what|as) (i |was )?ordered|incorrect (item|order)',
      'warna|salah (kirim|barang|produk)|sesuai (\w+ )?(pesan|order)|pesanan \w+ sesuai',
      'pes[ae]n & beda|malah|dikirim|datang']
    rows: [61, 77, 86, 107, 112, 128, 137, 190, 212, 213, 261, 263, 292, 315, 346]
  it breaks quickly:
    names: ['durab|(br(eak|oke)\w*|fails?|wears? out) (\w+ )?(quickly|easily|after|soon|fast)|stop\w* working|(n.t|not) last',
      'awet|(cepat|cepet|mudah|gampang|sudah|udah|langsung) (rusak|patah|copot|lepas|mati|jebol)|baru (di ?)?pak[ae]']
    rows: [70, 77, 81, 89, 142, 173, 180, 193, 194, 198, 207, 233, 308, 351]
  it does not work:
    names: ['(n.t|not) (work|function|turn on)|malfunction|dead on arrival|faulty',
      'fungsi|\b(tidak|tdk|ti?da|n?gg?a?k?|gx|belum|blm) (bisa |bs |dapat )?(di ?pak[ae]|di ?gunakan|nyala|menyala|hidup)|\bmati\b']
    rows: [24, 37, 90, 98, 144, 161, 199, 247, 253, 257, 283, 316]
  returns are hard:
    names: ['return|refund|replacement|exchange|warranty|retur|[ck]omplain\b|unboxing|garansi|tukar|ganti rugi|tanggung ?jawab|pengembalian']
    rows: [72, 118, 139, 161, 165, 181, 231, 250, 253, 300, 342]
  poor packaging:
    names: ['packag|packing|paking|kemasan|pengemasan|bungkus|kardus|\bdus|bubble|segel|unsealed']
    rows: [4, 14, 36, 42, 71, 105, 221, 244, 259, 339]
  not as described:
    names: ['as (described|pictured|advertised|shown)|description|mislead|false advert|(unlike|from|like|match) (the )?(photo|picture)',
      'deskripsi|gambar|foto|iklan|^(barang(nya)? |produk )?\b(tidak|tdk|ti?da|n?gg?a?k?|gx|belum|blm) sesuai$']
    rows: [13, 19, 60, 82, 156, 230, 307, 317, 328, 334]
  it never arrived:
    names: ['(never|not|n.t) (arriv|receiv|deliver|ship|sent)|lost (package|parcel|order)|undelivered',
      '\b(tidak|tdk|ti?da|n?gg?a?k?|gx|belum|blm) (\w+ )?(di ?kirim|terkirim|sampai|(di|me)?[tn]erima|datang)']
    rows: [12, 155, 174, 216, 254, 275, 300, 340, 348]
  the seller does not reply:
    names: ['unresponsive|(no|slow|not|never|n.t|poor) (\w+ )?(respon|repl|answer|communicat)|ignor',
      'respon|\bbal[ae]s|dibal[ae]s|\bchat|tanggap']
    rows: [21, 50, 63, 71, 72, 243, 270, 276, 278]
  a rude seller:
    names: ['rude|unfriendly|unprofessional|unhelpful|(poor|bad) (seller|customer) service',
      'ramah|sopan|profesional|pelayanan']
    rows: [17, 26, 86, 229, 243, 264, 268, 337]
  the wrong size:
    names: ['\bsiz(e|ing)|too (small|big|short|large)|ukuran|kekecilan|kebesaran|terlalu (kecil|besar|pendek)|sempit']
    rows: [65, 156, 172, 230, 307]
  a bad smell or taste:
    names: ['smell|odou?r|taste|spoil|expired|\bbau|\brasa(nya)?\b|\bbasi\b|wangi|kada?luw?arsa']
    rows: [143, 214, 331, 353]
  no promised gift:
    names: ['gift|bonus|freebie|promo|hadiah']
    rows: [147, 225, 234]
  overpriced:
    names: ['pric|expensive|mahal|^harga(nya)?$']
    rows: [17, 43, 211]
