//# case: digests-of-the-standards-own-example
Blob abc = Blob.valueOf('abc');
Assert.areEqual('900150983cd24fb0d6963f7d28e17f72', EncodingUtil.convertToHex(Crypto.generateDigest('MD5', abc)));
Assert.areEqual('a9993e364706816aba3e25717850c26c9cd0d89d', EncodingUtil.convertToHex(Crypto.generateDigest('SHA1', abc)));
Assert.areEqual(
    'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad',
    EncodingUtil.convertToHex(Crypto.generateDigest('SHA-256', abc))
);
Assert.areEqual(
    '3a985da74fe225b2045c172d6bd390bd855f086e3e9d525b46bfe24511431532',
    EncodingUtil.convertToHex(Crypto.generateDigest('SHA3-256', abc))
);

//# case: hmac-of-rfc-4231
Blob data = Blob.valueOf('what do ya want for nothing?'), key = Blob.valueOf('Jefe');
Blob mac = Crypto.generateMac('hmacSHA256', data, key);
Assert.areEqual('5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843', EncodingUtil.convertToHex(mac));
Assert.isTrue(Crypto.verifyHMac('hmacSHA256', data, key, mac));
Assert.isFalse(Crypto.verifyHMac('hmacSHA256', key, key, mac));

//# case: cbc-of-nist-800-38a
Blob key = EncodingUtil.convertFromHex('2b7e151628aed2a6abf7158809cf4f3c');
Blob vector = EncodingUtil.convertFromHex('000102030405060708090a0b0c0d0e0f');
Blob clear = EncodingUtil.convertFromHex('6bc1bee22e409f96e93d7e117393172a');
Blob secret = Crypto.encrypt('AES128', key, vector, clear);
Assert.areEqual('7649abac8119b246cee98e9b12e9197d', EncodingUtil.convertToHex(secret).left(32));
Assert.areEqual(clear, Crypto.decrypt('AES128', key, vector, secret));

//# case: gcm-of-its-specification
Blob sealed = EncodingUtil.convertFromHex('0c' + '00'.repeat(12) + 'cea7403d4d606b6e074ec5d3baf39d18d0d1c8a799996bf0265b98b5d48ab919');
Blob clear = Crypto.decryptWithManagedIV('AES256-GCM', EncodingUtil.convertFromHex('00'.repeat(32)), sealed);
Assert.areEqual('00'.repeat(16), EncodingUtil.convertToHex(clear));

//# case: managed-vectors
Blob key = Crypto.generateAesKey(256), clear = Blob.valueOf('hello');
Blob sealed = Crypto.encryptWithManagedIV('AES256', key, clear);
Assert.areEqual(32, sealed.size());
Assert.areEqual(clear, Crypto.decryptWithManagedIV('AES256', key, sealed));
sealed = Crypto.encryptWithManagedIV('AES256-GCM', key, clear, Blob.valueOf('a'));
Assert.areEqual(clear, Crypto.decryptWithManagedIV('AES256-GCM', key, sealed, Blob.valueOf('a')));
Crypto.decryptWithManagedIV('AES256-GCM', key, sealed, Blob.valueOf('b')); //# fails: System.SecurityException: Tag mismatch

//# case: key-of-the-wrong-size
Crypto.encryptWithManagedIV('AES256', Crypto.generateAesKey(128), Blob.valueOf('a')); //# fails: Must be 32 bytes.

//# case: rsa-agrees-with-openssl
// A throwaway key pair.
Blob secret = EncodingUtil.base64Decode('MIICdgIBADANBgkqhkiG9w0BAQEFAASCAmAwggJcAgEAAoGBAMcOXZdgxsLpdW2ufVVkhwREdtZa4uSBXJeTfkr68N0JgOKZQT545siGv4fuWl7pAGoyZlKw58yzazfLbEasCwwXLVLFAFmmnb+Z56rTEPf+i8WDJvAjgVhkBiH9RIRRuX5uv6EmU1wA5ziL7CMRipRUNrmnwrXLi7aXGroMhkbdAgMBAAECgYBYbBE3BU5Flt8K8c/K9vTi+GaxoX3Yc35l9qbLN9120pnmDp3k2l/qA7Fg+Ig8UNRWWD0LznmpfKnMBxj568Kbu3YIlO7H+Qy8Pc+0P0MYxjyrfYtzXhLWFLnS1fjQbwLgjr6wotOh91H8aBhctSG406OrlXj0c3pfjlQO6CdJIQJBAO5h23zgudkqtF6rUHzzHwTwkAQelQvLwlX3fMgMJCzVmdZiUDzLt8gI2Ezpl1pHlHGLb1wgxwalDVuVJbTU0TMCQQDVxHdBciu6aewdX4JfwprGWCa0FcjS2nubh6ZD0hol/JbYY4MgyWArL6qoNcm3IoQqLKs57165y9TXvDHRIaevAkBnruaBjVkobNug5ZCPmEtgoaVyNT8Mr2Zqb8e1VxqQ6aMMzRwrJUxdVAOIiH1NRh75t/UKtDL83+NMdzW8TmhjAkAGyoEHYTsmZusLW9dmd2Y3WuGP4wlIOYynuj179hbCki2wniiyR/N4K8F+KodH/B66wESISKR3vpP6bo4emLUdAkEA05BA0ZUnjYMM3MbLu5fRwqc+NUPeUdicJMXqgXrAdrfAdCWiUqj555Owu0Arh0QmSBR3peuSsVqlMYbGbVcDDg==');
Blob known = EncodingUtil.base64Decode('MIGfMA0GCSqGSIb3DQEBAQUAA4GNADCBiQKBgQDHDl2XYMbC6XVtrn1VZIcERHbWWuLkgVyXk35K+vDdCYDimUE+eObIhr+H7lpe6QBqMmZSsOfMs2s3y2xGrAsMFy1SxQBZpp2/meeq0xD3/ovFgybwI4FYZAYh/USEUbl+br+hJlNcAOc4i+wjEYqUVDa5p8K1y4u2lxq6DIZG3QIDAQAB');
Blob signature = Crypto.sign('RSA-SHA256', Blob.valueOf('abc'), secret);
Assert.areEqual('OsOc6O/zUWaODNxDfEufKR8cZheY6Dg4bcH/54wZfztw9WwYkcTX3XO9pNQ9SqNI4CmudZfJSHG6nwcEwcbr4fGb1KwUmt4gqa/Lrz2R4CDIG9Kf+6AcViHyhDXm2OpY68bBPn1vwNaCIkWbwzkeByWnyx5iUIIeuTWUFUI6Hy0=', EncodingUtil.base64Encode(signature));
Assert.isTrue(Crypto.verify('RSA-SHA256', Blob.valueOf('abc'), signature, known));
Assert.isFalse(Crypto.verify('RSA-SHA256', Blob.valueOf('abd'), signature, known));

//# case: ecdsa-agrees-with-openssl
// A throwaway key pair.
Blob secret = EncodingUtil.base64Decode('MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgp6QnOtR86Q9FFxxv2lZ9jEtO75m4TF0jTSX3L3dU8eyhRANCAAR4Ckzsq9QD/ueBkRm9FZq90OIsbo0D8vZ64b+2hnsPb9yD7AonbDmD8YCeskKho4STrfptFHahnuv4mgFYw2W/');
Blob known = EncodingUtil.base64Decode('MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEeApM7KvUA/7ngZEZvRWavdDiLG6NA/L2euG/toZ7D2/cg+wKJ2w5g/GAnrJCoaOEk636bRR2oZ7r+JoBWMNlvw==');
Blob theirs = EncodingUtil.base64Decode('MEUCIAU/vwPgVz6fRPe1r27HekB9raiUVca/No4GDCimSYnBAiEA/4tfX9ef2rq37ya0IPYo2FxonkOPrLE+syWj4GyNY5Y=');
Assert.isTrue(Crypto.verify('ECDSA-SHA256', Blob.valueOf('abc'), theirs, known));
Blob ours = Crypto.sign('ECDSA-SHA256-PLAIN', Blob.valueOf('abc'), secret);
Assert.areEqual(64, ours.size());
Assert.isTrue(Crypto.verify('ECDSA-SHA256-PLAIN', Blob.valueOf('abc'), ours, known));

//# case: encodings
Assert.areEqual('Zm9vYg==', EncodingUtil.base64Encode(Blob.valueOf('foob')));
Assert.areEqual('foob', EncodingUtil.base64Decode('Zm9v\nYg').toString());
Assert.areEqual('a+%C3%A9%26*%7E', EncodingUtil.urlEncode('a é&*~', 'UTF-8'));
Assert.areEqual('%E9%3F', EncodingUtil.urlEncode('é漢', 'ISO-8859-1'));
Assert.areEqual('a é&b', EncodingUtil.urlDecode('a+%C3%A9%26b', 'UTF-8'));

//# case: stray-base64-character
EncodingUtil.base64Decode('ab*d'); //# fails: Unrecognized base64 character: *

//# case: uuids
UUID made = UUID.randomUUID();
Assert.isTrue(Pattern.matches('.{8}-.{4}-4.{3}-[89ab].{3}-.{12}', made.toString()));
Assert.areEqual(made, UUID.fromString(made.toString().toUpperCase()));
Assert.areNotEqual(made, UUID.randomUUID());

//# case: a spare base64 digit is dropped
Assert.areEqual('abc', EncodingUtil.base64Decode('YWJjZ').toString());

//# case: ASCII, Latin-1 and Windows-1252 are three character sets
Assert.areEqual('%3F%3F', EncodingUtil.urlEncode('é€', 'US-ASCII'));
Assert.areEqual('%E9%3F', EncodingUtil.urlEncode('é€', 'ISO-8859-1'));
Assert.areEqual('%E9%80', EncodingUtil.urlEncode('é€', 'windows-1252'));
Assert.areEqual(new List<Integer>{ 233, 128 }, EncodingUtil.urlDecode('%E9%80', 'ISO-8859-1').getChars());

//# case: a short RSA key verifies what OpenSSL signed
Blob key = EncodingUtil.base64Decode('MFwwDQYJKoZIhvcNAQEBBQADSwAwSAJBALJo5AvZSh21iNutFD9PaZHq0M3cA1/T'
    + '7tRBUAYHxF1w/hSkTuSjcDOkLO26x5x4Y5mfMlxYcVoK3N9fqji6QTsCAwEAAQ==');
Blob signature = EncodingUtil.base64Decode(
    'Uc9tbLazVq+4WHy5rTqDHINoQhY1dUUTNZpvRvj/PLIIuyGlwk2l+hDZS0uacLho+dPN18aDJjc/TXGJ2pT4jA==');
Assert.isTrue(Crypto.verify('RSA-SHA256', Blob.valueOf('a'), signature, key));
Assert.isFalse(Crypto.verify('RSA-SHA256', Blob.valueOf('b'), signature, key));
