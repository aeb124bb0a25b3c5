//! Finds the User that `--user` names.

use super::Loaded;
use super::error::{DataError, Result, object_named, quoted};
use crate::access;
use crate::runtime::Machine;
use crate::schema::SharingModel;
use crate::spelling::record_id;
use crate::store::Cell;

pub fn become_named(machine: &mut Machine, name: &str, loaded: &mut Loaded) -> Result<()> {
    let users = object_named(machine.program.schema, "User")?;
    let store = &machine.org.store;
    let keys = [("Id", record_id(name).into())]
        .into_iter()
        .chain(["Username", "Name", "Email", "Alias"].map(|field| (field, Cell::from(name))));
    let mut found = keys.filter_map(|(field, key)| Some(store.rows_with(users.field(field)?, &key)));
    let row = match found.find(|rows| !rows.is_empty()).as_deref() {
        Some(&[row]) => row,
        Some(rows) => {
            let error = DataError::new(format!("{} users are called {}", rows.len(), quoted(name)));
            return Err(error.with_help("give the Username or the Id"));
        }
        None => {
            let error =
                DataError::new(format!("no User has {} as Username, Name, Email, Alias or Id", quoted(name)));
            return Err(error.with_help("add a file of users with --data"));
        }
    };
    if users.field("IsActive").is_some_and(|active| store.read(row, active).is_ok_and(|cell| !cell.is_true()))
    {
        return Err(DataError::new(format!("{} is not active", quoted(name))));
    }
    let (profile, profiles) = (machine.field("User", "ProfileId")?, machine.object("Profile")?);
    if store.field_of(&store.get(row, profile), profiles.id_field()).is_null() {
        loaded.notes.push(format!(
            "the profile of {} is not known, so it grants nothing: export Profile.Name with the users",
            quoted(name)
        ));
    }
    for &object in &loaded.objects {
        let is_restricted = matches!(object.sharing_model, Some(SharingModel::Private | SharingModel::Read));
        if let Some(shares) = object.share_object().filter(|shares| is_restricted && store.lacks(shares)) {
            let (shares, object) = (&shares.name, &object.name);
            loaded
                .notes
                .push(format!("{shares} has no file, so no {object} record is shared with {}", quoted(name)));
        }
    }
    let id = store.get(row, users.id_field()).as_id().unwrap_or(machine.org.user);
    Ok(access::become_user(machine, id)?)
}
