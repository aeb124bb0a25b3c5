//# case: text-and-email
Database.Error error = Database.insert(new Account(Name = 'A', Sic = 'x'.repeat(21)), false).getErrors()[0];
Assert.areEqual('SIC Code: data value too large: ' + 'x'.repeat(21) + ' (max length=20)', error.getMessage());
Assert.areEqual('Email: invalid email address: no@where', Database.insert(new Contact(LastName = 'A', Email = 'no@where'), false).getErrors()[0].getMessage());
insert new Contact(FirstName = 'Ada', LastName = 'Wren', Email = 'Ada@Example.COM', LeadSource = 'web');
Contact stored = [SELECT Name, Email, LeadSource, DoNotCall FROM Contact];
Assert.isTrue(stored.Email.equals('ada@example.com'));
Assert.isTrue(stored.LeadSource.equals('Web'));
Assert.areEqual('Ada Wren', stored.Name);
Assert.areEqual(false, stored.DoNotCall);

//# case: truncation
Database.DMLOptions options = new Database.DMLOptions();
options.allowFieldTruncation = true;
Assert.isTrue(Database.insert(new Account(Name = 'x'.repeat(300)), options).isSuccess());
Account own = new Account(Name = 'y'.repeat(300));
own.setOptions(options);
insert own;
for (Account acc : [SELECT Name FROM Account]) Assert.areEqual(255, acc.Name.length());
Assert.isFalse(Database.insert(new Account(), options).isSuccess());

//# case: numbers
Assert.areEqual(StatusCode.NUMBER_OUTSIDE_VALID_RANGE, Database.insert(new Account(Name = 'A', NumberOfEmployees = 100000000), false).getErrors()[0].getStatusCode());
insert new List<Opportunity>{
    new Opportunity(Name = 'A', StageName = 'Prospecting', CloseDate = Date.today(), Amount = 5),
    new Opportunity(Name = 'B', StageName = 'Prospecting', CloseDate = Date.today(), Amount = 1.2340)
};
List<Opportunity> stored = [SELECT Amount FROM Opportunity ORDER BY Name];
Assert.areEqual('5.00 1.234', stored[0].Amount + ' ' + stored[1].Amount);

//# case: restricted-picklist
//# fails: INVALID_OR_NULL_FOR_RESTRICTED_PICKLIST
insert new Task(CallType = 'Sideways');

//# case: lookups
Account acc = new Account(Name = 'A');
Contact other = new Contact(LastName = 'B');
insert new List<SObject>{ acc, other };
Assert.areEqual('Account ID: id value of incorrect type: ' + other.Id, Database.insert(new Contact(LastName = 'C', AccountId = other.Id), false).getErrors()[0].getMessage());
Assert.areEqual(StatusCode.INVALID_CROSS_REFERENCE_KEY, Database.insert(new Contact(LastName = 'C', AccountId = '001000000000009'), false).getErrors()[0].getStatusCode());
Assert.areEqual(StatusCode.CIRCULAR_DEPENDENCY, Database.update(new Account(Id = acc.Id, ParentId = acc.Id), false).getErrors()[0].getStatusCode());
delete acc;
Assert.areEqual(StatusCode.ENTITY_IS_DELETED, Database.insert(new Contact(LastName = 'C', AccountId = acc.Id), false).getErrors()[0].getStatusCode());

//# case: a-parent-by-external-id
Contact boss = new Contact(LastName = 'Boss', Email = 'boss@example.com');
Contact worker = new Contact(LastName = 'Worker', ReportsTo = new Contact(Email = 'boss@example.com'));
insert boss;
insert worker;
Assert.areEqual(boss.Id, [SELECT ReportsToId FROM Contact WHERE Id = :worker.Id].ReportsToId);
Database.SaveResult lost = Database.insert(new Contact(LastName = 'Lost', ReportsTo = new Contact(Email = 'x@example.com')), false);
Assert.areEqual('Foreign key external ID: x@example.com not found for field Email in entity Contact', lost.getErrors()[0].getMessage());

//# case: dates-outside-the-platforms-range
List<Contact> people = new List<Contact>();
for (Date day : new List<Date>{
    Date.newInstance(1699, 12, 31), Date.newInstance(1700, 1, 1), Date.newInstance(4000, 12, 31), Date.newInstance(4001, 1, 1)
}) {
    people.add(new Contact(LastName = 'Vale', Birthdate = day));
}
List<Database.SaveResult> results = Database.insert(people, false);
Assert.isFalse(results[0].isSuccess());
Assert.isTrue(results[1].isSuccess() && results[2].isSuccess());
Assert.areEqual(StatusCode.FIELD_INTEGRITY_EXCEPTION, results[3].getErrors()[0].getStatusCode());
Assert.areEqual('Birthdate: invalid date: Mon Jan 01 00:00:00 GMT 4001', results[3].getErrors()[0].getMessage());

//# case: new-records-of-different-shapes-keep-their-own-values
List<Account> accounts = new List<Account>();
for (Integer i = 0; i < 1300; i++) {
    Account record = Math.mod(i, 3) == 0 ? new Account(Site = 'S' + i, Fax = null) : new Account(NumberOfEmployees = i);
    record.Name = Math.mod(i, 100) == 7 ? null : 'A' + i;
    accounts.add(record);
}
Database.insert(accounts, false);
List<Account> saved = [SELECT Name, Site, NumberOfEmployees, Fax FROM Account];
Assert.areEqual(1287, saved.size());
for (Account record : saved) {
    Integer i = Integer.valueOf(record.Name.substring(1));
    Assert.areEqual(accounts[i].Id, record.Id);
    Assert.areEqual(accounts[i].Site, record.Site);
    Assert.areEqual(accounts[i].NumberOfEmployees, record.NumberOfEmployees);
    Assert.isNull(record.Fax);
}

//# case: stage-history-named-in-small-letters
insert new Opportunity(Name = 'Deal', StageName = 'Prospecting', CloseDate = Date.today());
Assert.areEqual(1, [select count() from opportunityhistory]);

//# case: a-loop-of-parent-accounts-is-refused
Account top = new Account(Name = 'Top');
insert top;
Account middle = new Account(Name = 'Middle', ParentId = top.Id);
insert middle;
Account bottom = new Account(Name = 'Bottom', ParentId = middle.Id);
insert bottom;
top.ParentId = bottom.Id;
Assert.areEqual(StatusCode.CIRCULAR_DEPENDENCY, Database.update(top, false).getErrors()[0].getStatusCode());
bottom.ParentId = null;
update new List<Account>{ top, bottom };
Account left = new Account(Name = 'Left'), right = new Account(Name = 'Right');
insert new List<Account>{ left, right };
left.ParentId = right.Id;
right.ParentId = left.Id;
List<Database.SaveResult> results = Database.update(new List<Account>{ left, right }, false);
Assert.areNotEqual(results[0].isSuccess(), results[1].isSuccess());

//# case: a-user-that-is-rolled-back-leaves-no-assignment
Integer assignments = [SELECT COUNT() FROM PermissionSetAssignment];
Savepoint start = Database.setSavepoint();
insert new User(
    LastName = 'Example', Alias = 'ex', Email = 'ex@example.com', Username = 'ex@example.com',
    ProfileId = UserInfo.getProfileId(), TimeZoneSidKey = 'GMT', LocaleSidKey = 'en_US',
    LanguageLocaleKey = 'en_US', EmailEncodingKey = 'UTF-8'
);
Assert.areEqual(assignments + 1, [SELECT COUNT() FROM PermissionSetAssignment]);
Database.rollback(start);
Assert.areEqual(assignments, [SELECT COUNT() FROM PermissionSetAssignment]);
