//# case: whole-numbers-read-and-format
Assert.areEqual(-12, Integer.valueOf('-12'));
Assert.areEqual(12, Integer.valueOf('+12'));
Assert.areEqual(-9, Integer.valueOf(-9.99));
Assert.isNull(Integer.valueOf((Object) null));
Assert.areEqual(9007199254740993L, Long.valueOf('9007199254740993'));
Assert.areEqual(1, 4294967297L.intValue());
Assert.areEqual('-1,234,567', (-1234567).format());
Assert.areEqual('100', (100).format());

//# case: integer-too-large
Integer.valueOf('2147483648'); //# fails: System.TypeException: Invalid integer: 2147483648

//# case: null-text-is-refused
Decimal.valueOf((String) null); //# fails: System.NullPointerException: Argument cannot be null.

//# case: decimal-with-a-comma
Decimal.valueOf('1,5'); //# fails: System.TypeException: Invalid decimal: 1,5

//# case: decimal-scale-and-rounding
Decimal price = 1234.5650;
Assert.areEqual(8, price.precision());
Assert.areEqual('1234.56', price.setScale(2).toPlainString());
Assert.areEqual('1234.57', price.setScale(2, RoundingMode.HALF_UP).toPlainString());
Assert.areEqual('1.2E+3', String.valueOf(price.setScale(-2)));
Assert.areEqual('1234.565', price.stripTrailingZeros().toPlainString());
Assert.areEqual('1,234.565', price.format());
Assert.areEqual('0', Decimal.valueOf('0.0004').format());
Assert.areEqual('0.190', Decimal.valueOf(19).divide(100, 3).toPlainString());
Assert.areEqual('1.5625', Decimal.valueOf('1.25').pow(2).toPlainString());
Assert.areEqual(1235L, price.round());

//# case: rounding-that-is-declared-unnecessary
Decimal.valueOf('5.5').round(RoundingMode.UNNECESSARY); //# fails: System.MathException

//# case: doubles
Assert.areEqual(5L, Double.valueOf(' 4.5d ').round());
Assert.areEqual(-4L, Double.valueOf('-4.5').round());
Assert.areEqual(2147483647, Double.valueOf('1e20').intValue());
Assert.areEqual('1,261,992', Double.valueOf(1261992).format());

//# case: double-in-a-foreign-spelling
Double.valueOf('inf'); //# fails: Invalid double: inf

//# case: math
Assert.areEqual('4.0', String.valueOf(Math.sqrt(16)));
Assert.areEqual('1024.0', String.valueOf(Math.pow(2, 10)));
Assert.areEqual('-3', String.valueOf(Math.floor(-2.5)));
Assert.areEqual('-2', String.valueOf(Math.ceil(-2.5)));
Assert.areEqual('2.0', String.valueOf(Math.max(2.0, 2.00)));
Assert.areEqual(-1L, Math.mod(-7L, 3L));
Assert.areEqual(-2147483647 - 1, Math.abs(-2147483647 - 1));
Assert.areEqual('3.141592653589793', String.valueOf(Math.PI));
Double drawn = Math.random();
Assert.isTrue(drawn >= 0 && drawn < 1 && drawn != Math.random());

//# case: math-round-beyond-an-integer
Math.round(3000000000.2); //# fails: System.MathException

//# case: mod-by-zero
Math.mod(1, 0); //# fails: Divide by 0

//# case: booleans-ids-and-blobs
Assert.isTrue(Boolean.valueOf('TRUE'));
Assert.isFalse(Boolean.valueOf('yes'));
Assert.areEqual('001Ab00000CdEfG', Id.valueOf('001AB00000CDEFGIAV', true).to15());
Assert.areEqual(2, Blob.valueOf('é').size());
Assert.areEqual('é', Blob.valueOf('é').toString());
Assert.areEqual('Blob[2]', String.valueOf(Blob.valueOf('é')));

//# case: blob-that-is-not-text
EncodingUtil.convertFromHex('ff').toString(); //# fails: BLOB is not a valid UTF-8 string

//# case: NaN equals itself as an object
Assert.areEqual(Math.log(-1.0d), Math.log(-2.0d));

//# case: one raised to no number is no number
Assert.areEqual('NaN', String.valueOf(Math.pow(1d, Double.valueOf('NaN'))));
