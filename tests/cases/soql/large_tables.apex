//# case: a limited query takes the next rows that are still to do
List<Account> accounts = new List<Account>();
for (Integer i = 0; i < 2500; i++) {
    accounts.add(new Account(Name = 'A' + i, Rating = Math.mod(i, 50) == 0 ? null : 'Cold', NumberOfEmployees = i));
}
insert accounts;
Integer done = 0;
for (Integer round = 0; round < 8; round++) {
    List<Account> next = [SELECT NumberOfEmployees FROM Account WHERE Rating = 'cold' LIMIT 490];
    if (round < 5) {
        Assert.areEqual(round * 500 + 1, next[0].NumberOfEmployees);
    }
    for (Account record : next) {
        record.Rating = 'Warm';
    }
    update next;
    done += next.size();
}
Assert.areEqual(2450, done);
Assert.areEqual(50, [SELECT COUNT() FROM Account WHERE Rating != 'Warm']);
Assert.areEqual(50, [SELECT COUNT() FROM Account WHERE Rating = null LIMIT 60]);
delete [SELECT Id FROM Account LIMIT 1100];
Assert.areEqual(1100, [SELECT NumberOfEmployees FROM Account LIMIT 1].NumberOfEmployees);
Assert.areEqual(1100, [SELECT COUNT() FROM Account WHERE IsDeleted = true ALL ROWS]);
for (Integer i = 0; i < 5; i++) {
    Assert.areEqual(2, [SELECT COUNT() FROM Account WHERE Name IN ('a1100', 'A2499', 'A7') LIMIT 3]);
}

//# case: a checkbox that was never written is false
List<Lead> leads = new List<Lead>();
for (Integer i = 0; i < 1500; i++) {
    leads.add(new Lead(LastName = 'L' + i, Company = 'C', DoNotCall = i == 70));
}
insert leads;
Assert.areEqual(1499, [SELECT COUNT() FROM Lead WHERE DoNotCall = false]);
Assert.areEqual('L70', [SELECT LastName FROM Lead WHERE DoNotCall = true].LastName);

//# case: a long list sorts as a comparison of each pair says
List<String> stems = new List<String>{ 'Kestrel Logistics ', 'KESTREL LOGISTICS ', 'kestrel', 'Émile ', 'émile ', 'Z', '_' };
List<Account> accounts = new List<Account>();
for (Integer i = 0; i < 600; i++) {
    accounts.add(new Account(
        Name = stems[Math.mod(i, 7)] + Math.mod(i * 37, 23),
        AnnualRevenue = Math.mod(i, 11) == 0 ? null : (Math.mod(i * 53, 41) - 20) * 0.25,
        NumberOfEmployees = i
    ));
}
insert accounts;
List<Account> byName = [SELECT Name, AnnualRevenue, NumberOfEmployees FROM Account ORDER BY Name DESC, AnnualRevenue NULLS LAST];
Assert.areEqual(600, byName.size());
for (Integer i = 1; i < 600; i++) {
    Account a = byName[i - 1], b = byName[i];
    Integer names = a.Name.toUpperCase().compareTo(b.Name.toUpperCase());
    Decimal gap = (b.AnnualRevenue ?? 99) - (a.AnnualRevenue ?? 99);
    Assert.isTrue(names > 0 || names == 0 && (gap > 0 || gap == 0 && a.NumberOfEmployees < b.NumberOfEmployees), 'at ' + i);
}
List<Account> byRevenue = [SELECT AnnualRevenue FROM Account ORDER BY AnnualRevenue DESC, Id DESC LIMIT 500];
Assert.isNull(byRevenue[54].AnnualRevenue);
Assert.areEqual(5, byRevenue[55].AnnualRevenue);
for (Integer i = 56; i < 500; i++) {
    Account a = byRevenue[i - 1], b = byRevenue[i];
    Assert.isTrue(a.AnnualRevenue > b.AnnualRevenue || a.AnnualRevenue == b.AnnualRevenue && a.Id > b.Id, 'at ' + i);
}

//# case: an index stays right while its field is written again and again
List<Account> accounts = new List<Account>();
for (Integer i = 0; i < 100; i++) {
    accounts.add(new Account(Name = 'A' + i));
}
insert accounts;
for (Integer round = 0; round < 40; round++) {
    for (Integer i = 0; i < 100; i++) {
        accounts[i].Site = 'Site ' + Math.mod(i + round, 25);
    }
    update accounts;
    List<Account> found = [SELECT Id FROM Account WHERE Site = 'SITE 0' AND Name != 'none'];
    Assert.areEqual(4, found.size());
    Assert.areEqual(accounts[Math.mod(50 - round, 25)].Id, found[0].Id);
}
