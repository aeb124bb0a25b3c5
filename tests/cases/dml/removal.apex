//# case: a-cascade-comes-back-with-its-parent
Account acc = new Account(Name = 'Parent');
insert acc;
Account branch = new Account(Name = 'Branch', ParentId = acc.Id);
Contact kept = new Contact(LastName = 'Kept', AccountId = acc.Id);
Contact earlier = new Contact(LastName = 'Earlier', AccountId = acc.Id);
insert new List<SObject>{ branch, kept, earlier };
insert new Task(WhoId = kept.Id);
delete earlier;
delete acc;
Assert.areEqual(0, [SELECT COUNT() FROM Contact] + [SELECT COUNT() FROM Task]);
Assert.areEqual(2, [SELECT COUNT() FROM Contact WHERE IsDeleted = true ALL ROWS]);
Assert.isNull([SELECT ParentId FROM Account].ParentId);
Assert.isFalse(Database.undelete(kept, false).isSuccess());
undelete acc;
Assert.areEqual(kept.Id, [SELECT Id FROM Contact].Id);
Assert.areEqual(1, [SELECT COUNT() FROM Task]);
Assert.areEqual(acc.Id, [SELECT ParentId FROM Account WHERE Id = :branch.Id].ParentId);

//# case: a-case-keeps-its-account
//# fails: DELETE_FAILED, Your attempt to delete Parent could not be completed because it is associated with the following cases.: 00001001
Account acc = new Account(Name = 'Parent');
insert acc;
insert new Case(AccountId = acc.Id);
delete acc;

//# case: empty-recycle-bin
Account acc = new Account(Name = 'A');
insert acc;
Assert.isFalse(Database.emptyRecycleBin(acc).isSuccess());
delete acc;
Assert.isTrue(Database.emptyRecycleBin(new List<Id>{ acc.Id })[0].isSuccess());
Assert.isFalse(Database.undelete(acc, false).isSuccess());

//# case: merge
Account master = new Account(Name = 'Master');
Account duplicate = new Account(Name = 'Duplicate', Phone = '1');
insert new List<Account>{ master, duplicate };
Contact child = new Contact(LastName = 'Child', AccountId = duplicate.Id);
insert child;
master.Site = 'Merged';
Database.MergeResult result = Database.merge(master, duplicate.Id);
Assert.areEqual(new List<Id>{ duplicate.Id }, result.getMergedRecordIds());
Assert.areEqual(new List<Id>{ child.Id }, result.getUpdatedRelatedIds());
Assert.areEqual(master.Id, [SELECT AccountId FROM Contact].AccountId);
Assert.areEqual(master.Id, [SELECT MasterRecordId FROM Account WHERE IsDeleted = true ALL ROWS].MasterRecordId);
Account stored = [SELECT Site, Phone FROM Account];
Assert.areEqual('Merged', stored.Site);
Assert.isNull(stored.Phone);
try { merge master duplicate; Assert.fail(); } catch (DmlException e) { Assert.areEqual(StatusCode.ENTITY_IS_DELETED, e.getDmlType(0)); }

//# case: convert-a-lead
Lead lead = new Lead(FirstName = 'Ada', LastName = 'Wren', Company = 'Kestrel', City = 'Leeds');
insert lead;
insert new Task(WhoId = lead.Id);
Database.LeadConvert conversion = new Database.LeadConvert();
conversion.setLeadId(lead.Id);
conversion.setConvertedStatus('Open - Not Contacted');
Assert.areEqual(StatusCode.INVALID_STATUS, Database.convertLead(conversion, false).getErrors()[0].getStatusCode());
conversion.setConvertedStatus([SELECT MasterLabel FROM LeadStatus WHERE IsConverted = true].MasterLabel);
Database.LeadConvertResult result = Database.convertLead(conversion);
Contact contact = [SELECT Name, MailingCity, Account.Name FROM Contact WHERE Id = :result.getContactId()];
Assert.areEqual('Ada Wren Leeds Kestrel', contact.Name + ' ' + contact.MailingCity + ' ' + contact.Account.Name);
Assert.areEqual(contact.Id, [SELECT ContactId FROM Opportunity WHERE Id = :result.getOpportunityId()].ContactId);
Assert.areEqual(contact.Id, [SELECT WhoId FROM Task].WhoId);
Assert.areEqual(result.getAccountId(), [SELECT ConvertedAccountId FROM Lead WHERE IsConverted = true].ConvertedAccountId);
Assert.areEqual(StatusCode.CANNOT_UPDATE_CONVERTED_LEAD, Database.update(new Lead(Id = lead.Id, City = 'York'), false).getErrors()[0].getStatusCode());

//# case: convert-into-an-existing-account
Account acc = new Account(Name = 'Kept');
Lead lead = new Lead(LastName = 'Wren', Company = 'Other', Phone = '555');
insert new List<SObject>{ acc, lead };
Database.LeadConvert conversion = new Database.LeadConvert();
conversion.setLeadId(lead.Id);
conversion.setAccountId(acc.Id);
conversion.setDoNotCreateOpportunity(true);
conversion.setConvertedStatus('Closed - Converted');
Assert.isNull(Database.convertLead(new List<Database.LeadConvert>{ conversion })[0].getOpportunityId());
acc = [SELECT Name, Phone FROM Account];
Assert.areEqual('Kept 555', acc.Name + ' ' + acc.Phone);

//# case: deleting a record with no Id
//# fails: System.ListException: Missing id at index: 1
Account saved = new Account(Name = 'Saved');
insert saved;
Assert.isFalse(Database.delete(new Account(), false).isSuccess());
delete new List<Account>{ saved, new Account() };

//# case: a purged record stays in ALL ROWS but cannot come back
Account gone = new Account(Name = 'a');
insert gone;
delete gone;
Database.emptyRecycleBin(gone);
Assert.isTrue([SELECT IsDeleted FROM Account ALL ROWS].IsDeleted);
Assert.isFalse(Database.undelete(gone, false).isSuccess());

//# case: a-merge-cannot-name-one-duplicate-twice
//# fails: Duplicate id in list
List<Account> accounts = new List<Account>{ new Account(Name = 'Kept'), new Account(Name = 'Copy') };
insert accounts;
Database.merge(accounts[0], new List<Account>{ accounts[1], accounts[1] });
