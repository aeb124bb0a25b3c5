use super::*;
use crate::primitive::{Date, Decimal};
use crate::schema::Schema;

fn field(name: &str) -> FieldRef {
    let (object, name) = name.split_once('.').unwrap();
    Schema::standard().object(object).unwrap().field(name).unwrap()
}

fn read(name: &str, text: &str) -> Result<Cell, Misspelt> {
    Speller::new(TimeZone::get("Europe/Berlin").unwrap()).read(field(name), text)
}

#[test]
fn numbers_in_every_spelling() {
    let expected = Ok(Cell::from(Decimal::new(-12_345_675, 1)));
    for text in [
        "-1234567.5",
        "-1,234,567.50",
        "-1.234.567,5",
        "($1,234,567.50)",
        "1 234 567,50-",
        "-€1'234'567.5",
        "USD -12,34,567.50",
        "−1234567,5 €",
        "-1.2345675E6",
        "-1,2345675E+06",
    ] {
        assert_eq!(read("Account.AnnualRevenue", text), expected, "{text}");
    }
    for text in ["12,34", "1.5", "3000000000", "--1", "12%", "1,2,3", "USD", "INV001"] {
        assert!(matches!(read("Account.NumberOfEmployees", text), Err(Misspelt::Invalid(_))), "{text}");
    }
    assert!(matches!(read("Account.AnnualRevenue", "1.5 MIO"), Err(Misspelt::Invalid(_))));
    assert_eq!(read("Account.NumberOfEmployees", "1,200"), Ok(Cell::from(1200)));
    assert_eq!(read("Account.AnnualRevenue", "1,200"), Err(Misspelt::DecimalMark));
}

#[test]
fn dates_in_every_spelling() {
    let expected = Ok(Cell::from(Date::from_ymd(1984, 3, 27).unwrap()));
    for text in [
        "1984-03-27",
        "3/27/1984",
        "27/03/1984",
        "27.3.1984",
        "19840327",
        "1984/3/27",
        "27-Mar-1984",
        "Tuesday, March 27th, 1984",
        "1984-03-27 00:00:00",
        "1984-03-27T00:00:00.000Z",
    ] {
        assert_eq!(read("Contact.Birthdate", text), expected, "{text}");
    }
    assert_eq!(read("Contact.Birthdate", "03/04/2026"), Err(Misspelt::DateOrder));
    assert_eq!(read("Contact.Birthdate", "3/27/84"), Err(Misspelt::Century));
    for text in ["2026-02-30", "30768", "1984-03-27 10:00", "soon", "3/27"] {
        assert!(matches!(read("Contact.Birthdate", text), Err(Misspelt::Invalid(_))), "{text}");
    }
}

#[test]
fn times_without_a_zone_are_the_users() {
    let expected = read("Account.CreatedDate", "2026-03-14T13:30:00.000Z");
    assert_eq!(expected, Ok(Cell::Datetime(crate::primitive::Datetime(1_773_495_000_000))));
    for text in
        ["2026-03-14T13:30:00.000+0000", "2026-03-14 08:30-05:00", "3/14/2026, 2:30 PM", "14.03.2026 14:30"]
    {
        assert_eq!(read("Account.CreatedDate", text), expected, "{text}");
    }
}

#[test]
fn one_clear_value_settles_the_rest() {
    let (mut speller, birthdate) = (Speller::new(TimeZone::UTC), field("Contact.Birthdate"));
    speller.read(birthdate, "27/03/1984").unwrap();
    assert_eq!(speller.read(birthdate, "03/04/2026"), Ok(Cell::from(Date::from_ymd(2026, 4, 3).unwrap())));
    assert!(matches!(speller.read(birthdate, "3/27/1984"), Err(Misspelt::Invalid(_))));
}

#[test]
fn dots_put_the_day_first_whatever_came_before() {
    let (mut speller, birthdate) = (Speller::new(TimeZone::UTC), field("Contact.Birthdate"));
    speller.read(birthdate, "3/27/1984").unwrap();
    assert_eq!(speller.read(birthdate, "03.04.2026"), Ok(Cell::from(Date::from_ymd(2026, 4, 3).unwrap())));
}

#[test]
fn a_time_is_written_as_the_api_writes_it() {
    for text in ["2026-03-14T13:30:00.000Z", "1700-01-01T00:00:00.050Z"] {
        assert_eq!(written(&read("Account.CreatedDate", text).unwrap()), text);
    }
}
