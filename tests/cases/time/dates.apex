//# case: parts-that-overflow-carry
Assert.areEqual(Date.newInstance(2023, 12, 31), Date.newInstance(2024, 1, 0));
Assert.areEqual(Date.newInstance(2022, 11, 1), Date.newInstance(2023, -1, 1));
Assert.areEqual('2024-01-02 01:00:00', '' + Datetime.newInstanceGmt(2024, 1, 1, 24, 60, 0));
Assert.areEqual(Time.newInstance(23, 0, 0, 0), Time.newInstance(0, -60, 0, 0));

//# case: calendar-arithmetic
Date leap = Date.newInstance(2024, 2, 29);
Assert.areEqual(Date.newInstance(2025, 2, 28), leap.addYears(1));
Assert.areEqual(Date.newInstance(2024, 2, 25), leap.toStartOfWeek());
Assert.areEqual(Date.newInstance(2024, 2, 1), leap.toStartOfMonth());
Assert.areEqual(60, leap.dayOfYear());
Assert.areEqual(28, Date.daysInMonth(1900, 2));
Assert.isTrue(Date.isLeapYear(2000));
Assert.areEqual(-14, leap.monthsBetween(Date.newInstance(2022, 12, 31)));

//# case: extreme-values
Assert.areEqual('9999-12-31 23:59:59', '' + Datetime.newInstanceGmt(9999, 12, 31, 23, 59, 59));
Assert.areEqual(12024, Date.newInstance(2024, 1, 1).addYears(10000).year());
Date far = Date.newInstance(2147483647, 2147483647, 2147483647).addMonths(2147483647);
Assert.isTrue(far.toStartOfWeek() <= far && far.dayOfYear() > 0);
Datetime last = Datetime.newInstance(9223372036854775807L).addDays(1);
Assert.isTrue(last.format('yyyy w D z').length() > 0);

//# case: reading-text
Assert.areEqual(Date.newInstance(2009, 12, 27), Date.parse('12/27/2009'));
Assert.areEqual(Date.newInstance(2009, 1, 2), Date.parse('1/2/09'));
Assert.areEqual(Date.newInstance(2024, 3, 9), Date.valueOf('2024-3-9T10:00:00Z'));
Datetime noon = Datetime.newInstance(2011, 10, 14, 12, 46, 0);
Assert.areEqual(noon, Datetime.parse('10/14/2011, 12:46 PM'));
Assert.areEqual(noon, Datetime.parse(noon.format()));
Assert.areEqual(noon, Datetime.valueOf('2011-10-14 12:46:00'));
Assert.areEqual(1000L, Datetime.valueOfGmt('1970-01-01 00:00:01').getTime());
Assert.areEqual('10/14/2011', noon.date().format());

//# case: parse-is-strict
Date.parse('2/30/2024'); //# fails: System.TypeException: Invalid date: 2/30/2024

//# case: an-instant-needs-its-time
Datetime.valueOf('2024-03-09'); //# fails: Invalid date/time: 2024-03-09

//# case: null-part
Date.newInstance(2024, null, 1); //# fails: Argument 2 cannot be null

//# case: patterns
Datetime moment = Datetime.newInstanceGmt(2024, 12, 30, 0, 5, 6);
Assert.areEqual('Monday December 30 AD', moment.formatGmt('EEEE MMMM d G'));
Assert.areEqual('2025 1 5 365 5 1', moment.formatGmt('YYYY w W D F u'));
Assert.areEqual('0 24 0 12 AM', moment.formatGmt('H k K h a'));
Assert.areEqual('12 o\'clock GMT +0000 Z', moment.formatGmt('h \'o\'\'clock\' z Z X'));
Assert.areEqual('16 PST -0800 -08 -08:00', moment.format('H z Z X XXX', 'America/Los_Angeles'));
Assert.areEqual('05:35 India Standard Time', moment.format('HH:mm zzzz', 'IST'));
Assert.areEqual('00 GMT', moment.format('HH z', 'Nowhere'));

//# case: unknown-pattern-letter
Datetime.now().format('yyyy-MM-ddTHH'); //# fails: System.StringException: Unrecognized format: yyyy-MM-ddTHH

//# case: time-zones
TimeZone newYork = TimeZone.getTimeZone('America/New_York');
Assert.areEqual(-14400000, newYork.getOffset(Datetime.newInstanceGmt(2014, 11, 2, 5, 59, 59)));
Assert.areEqual(-18000000, newYork.getOffset(Datetime.newInstanceGmt(2014, 11, 2, 6, 0, 0)));
Assert.areEqual('GMT+05:30', TimeZone.getTimeZone('GMT+5:30').getID());
Assert.areEqual('GMT', TimeZone.getTimeZone('Nowhere').toString());
Assert.areEqual('(GMT+09:00) Japan Standard Time (Asia/Tokyo)', TimeZone.getTimeZone('Asia/Tokyo').getDisplayName());

//# case: default-business-hours-never-close
Id hours = [SELECT Id FROM BusinessHours WHERE IsDefault = TRUE].Id;
Datetime start = Datetime.newInstanceGmt(2024, 6, 7, 22, 0, 0);
Assert.areEqual(start.addHours(50), BusinessHours.add(hours, start, 50 * 3600000L));
Assert.areEqual(start.addHours(-50), BusinessHours.add(hours, start, -50 * 3600000L));
Assert.areEqual(-3600000L, BusinessHours.diff(hours, start, start.addHours(-1)));
Assert.areEqual(start, BusinessHours.nextStartDate(hours, start));
Assert.isTrue(BusinessHours.isWithin(hours, start));

//# case: adding-drops-milliseconds
Assert.areEqual(2000, Datetime.newInstance(1234L).addSeconds(1).getTime());
Assert.areEqual(0, Datetime.newInstance(1234L).addMonths(1).millisecond());

//# case: an assertion overlooks the milliseconds that a save drops
Assert.areEqual(Datetime.newInstance(5123L), Datetime.newInstance(5000L));
Assert.isFalse(Datetime.newInstance(5123L) == Datetime.newInstance(5000L));

//# case: letter case counts in the Id of a zone
Assert.areEqual('GMT', TimeZone.getTimeZone('europe/paris').getID());
Assert.areEqual('US/Pacific', TimeZone.getTimeZone('US/Pacific').getID());

//# case: UTC and GMT keep their own names
Datetime epoch = Datetime.newInstance(0L);
Assert.areEqual('UTC GMT GMT', epoch.format('z ', 'UTC') + epoch.format('z ', 'GMT') + epoch.formatGmt('z'));

//# case: the end of 9999 and after
insert new Account(Name = 'A');
Assert.areEqual(1, [SELECT COUNT() FROM Account WHERE CreatedDate < 9999-12-31T23:59:59Z]);
Datetime far = Datetime.newInstanceGmt(12000, 3, 4, 5, 6, 7);
Assert.areEqual('12000 Mar Sat AM', far.formatGmt('yyyy MMM EEE a'));
Assert.areEqual('12000-03-04 05:06:07', String.valueOfGmt(far));
Assert.areEqual('"12000-03-04T05:06:07.000Z"', JSON.serialize(far));
