//# case: needs-a-recipient
//# fails: REQUIRED_FIELD_MISSING, Missing target address (target, to, cc, bcc): []
Messaging.SingleEmailMessage mail = new Messaging.SingleEmailMessage();
mail.setPlainTextBody('Hello');
Messaging.sendEmail(new List<Messaging.Email>{ mail });

//# case: names-a-bad-address
//# fails: INVALID_EMAIL_ADDRESS, Email address is invalid: nobody: [toAddresses, nobody]
Messaging.SingleEmailMessage mail = new Messaging.SingleEmailMessage();
mail.toAddresses = new List<String>{ 'nobody' };
mail.plainTextBody = 'Hello';
Messaging.sendEmail(new List<Messaging.SingleEmailMessage>{ mail });

//# case: partial-success-gives-a-result-for-each
Messaging.SingleEmailMessage good = new Messaging.SingleEmailMessage();
good.setToAddresses(new List<String>{ 'a@example.com' });
good.setHtmlBody('<p>Hello</p>');
Messaging.SingleEmailMessage toUser = new Messaging.SingleEmailMessage();
toUser.setTargetObjectId(UserInfo.getUserId());
toUser.setPlainTextBody('Hello');
List<Messaging.SendEmailResult> results = Messaging.sendEmail(new List<Messaging.Email>{ good, toUser }, false);
Assert.isTrue(results[0].isSuccess());
Assert.areEqual(StatusCode.INVALID_SAVE_AS_ACTIVITY_FLAG, results[1].getErrors()[0].getStatusCode());
Assert.areEqual(1, Limits.getEmailInvocations());

//# case: merge-fields
Contact reader = new Contact(FirstName = 'Ada', LastName = 'Byron');
insert reader;
List<String> bodies = new List<String>{ 'Dear {!Contact.FirstName}{!Lead.FirstName} {{{Recipient.LastName}}} {x}' };
Assert.areEqual('Dear Ada Byron {x}', Messaging.renderEmailTemplate(reader.Id, null, bodies)[0].getMergedBody());

//# case: emails that share an attachment cannot fill the memory
//# fails: The emails of one transaction take more than 512 MiB
Messaging.EmailFileAttachment file = new Messaging.EmailFileAttachment();
file.fileName = 'big.txt';
file.body = Blob.valueOf('a'.repeat(3000000));
Messaging.SingleEmailMessage message = new Messaging.SingleEmailMessage();
message.toAddresses = new List<String>{ 'a@example.com' };
message.plainTextBody = 'Hello';
message.fileAttachments = new List<Messaging.EmailFileAttachment>{ file };
List<Messaging.Email> messages = new List<Messaging.Email>();
while (messages.size() < 10000) {
    messages.add(message);
}
Messaging.sendEmail(messages);
