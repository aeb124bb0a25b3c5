//! The entities of HTML and XML.

use compact_str::CompactString;
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Xml,
    Html3,
    Html4,
}

const MARKUP: [(char, &str); 4] = [('"', "quot"), ('&', "amp"), ('<', "lt"), ('>', "gt")];

/// HTML 4's other entities, in runs of consecutive code points. HTML 3 has the first run.
#[rustfmt::skip]
const RUNS: &[(u32, &str)] = &[
    (0xA0, "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg \
        plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest \
        Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute \
        Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc \
        Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute \
        ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide \
        oslash ugrave uacute ucirc uuml yacute thorn yuml"),
    (0x152, "OElig oelig"), (0x160, "Scaron scaron"), (0x178, "Yuml"), (0x192, "fnof"), (0x2C6, "circ"),
    (0x2DC, "tilde"),
    (0x391, "Alpha Beta Gamma Delta Epsilon Zeta Eta Theta Iota Kappa Lambda Mu Nu Xi Omicron Pi Rho"),
    (0x3A3, "Sigma Tau Upsilon Phi Chi Psi Omega"),
    (0x3B1, "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho \
        sigmaf sigma tau upsilon phi chi psi omega"),
    (0x3D1, "thetasym upsih"), (0x3D6, "piv"), (0x2002, "ensp emsp"), (0x2009, "thinsp"),
    (0x200C, "zwnj zwj lrm rlm"), (0x2013, "ndash mdash"), (0x2018, "lsquo rsquo sbquo"),
    (0x201C, "ldquo rdquo bdquo"), (0x2020, "dagger Dagger bull"), (0x2026, "hellip"), (0x2030, "permil"),
    (0x2032, "prime Prime"), (0x2039, "lsaquo rsaquo"), (0x203E, "oline"), (0x2044, "frasl"),
    (0x20AC, "euro"), (0x2111, "image"), (0x2118, "weierp"), (0x211C, "real"), (0x2122, "trade"),
    (0x2135, "alefsym"), (0x2190, "larr uarr rarr darr harr"), (0x21B5, "crarr"),
    (0x21D0, "lArr uArr rArr dArr hArr"), (0x2200, "forall"), (0x2202, "part exist"), (0x2205, "empty"),
    (0x2207, "nabla isin notin"), (0x220B, "ni"), (0x220F, "prod"), (0x2211, "sum minus"),
    (0x2217, "lowast"), (0x221A, "radic"), (0x221D, "prop infin"), (0x2220, "ang"),
    (0x2227, "and or cap cup int"), (0x2234, "there4"), (0x223C, "sim"), (0x2245, "cong"),
    (0x2248, "asymp"), (0x2260, "ne equiv"), (0x2264, "le ge"), (0x2282, "sub sup nsub"),
    (0x2286, "sube supe"), (0x2295, "oplus"), (0x2297, "otimes"), (0x22A5, "perp"), (0x22C5, "sdot"),
    (0x2308, "lceil rceil lfloor rfloor"), (0x2329, "lang rang"), (0x25CA, "loz"), (0x2660, "spades"),
    (0x2663, "clubs"), (0x2665, "hearts diams"),
];

/// No entity, named or numbered, is longer than this.
const LONGEST_ENTITY: usize = 12;

struct Index {
    names: FxHashMap<char, &'static str>,
    characters: FxHashMap<&'static str, char>,
}

impl Dialect {
    fn index(self) -> &'static Index {
        static INDEXES: [OnceLock<Index>; 3] = [const { OnceLock::new() }; 3];
        INDEXES[self as usize].get_or_init(|| Index {
            names: self.entities().collect(),
            characters: self.entities().map(|(character, name)| (name, character)).collect(),
        })
    }

    fn entities(self) -> impl Iterator<Item = (char, &'static str)> {
        let runs = match self {
            Dialect::Xml => &[(0x27, "apos")],
            Dialect::Html3 => &RUNS[..1],
            Dialect::Html4 => RUNS,
        };
        let named = runs
            .iter()
            .flat_map(|&(first, names)| (first..).filter_map(char::from_u32).zip(names.split(' ')));
        MARKUP.into_iter().chain(named)
    }

    fn name_of(self, character: char) -> Option<&'static str> {
        match character {
            '\'' if self != Dialect::Xml => Some("#39"),
            '"' | '&' | '\'' | '<' | '>' | '\u{a0}'..='\u{2666}' => {
                self.index().names.get(&character).copied()
            }
            _ => None,
        }
    }

    fn character_of(self, entity: &str) -> Option<char> {
        let Some(number) = entity.strip_prefix('#') else {
            return self.index().characters.get(entity).copied();
        };
        let code = number
            .strip_prefix(['x', 'X'])
            .map_or_else(|| number.parse(), |hex| u32::from_str_radix(hex, 16));
        char::from_u32(code.ok()?)
    }
}

pub fn escape(text: &str, dialect: Dialect) -> CompactString {
    let mut out = CompactString::with_capacity(text.len());
    for character in text.chars() {
        match dialect.name_of(character) {
            Some(name) => out.extend(["&", name, ";"]),
            None => out.push(character),
        }
    }
    out
}

/// What is no entity of the dialect stays as it is.
pub fn unescape(text: &str, dialect: Dialect) -> CompactString {
    let mut pieces = text.split('&');
    let mut out = CompactString::new(pieces.next().unwrap_or_default());
    for piece in pieces {
        let entity = piece.split_once(';').filter(|(entity, _)| entity.len() <= LONGEST_ENTITY);
        let read = entity.and_then(|(entity, rest)| Some((dialect.character_of(entity)?, rest)));
        let (character, rest) = read.unwrap_or(('&', piece));
        out.push(character);
        out.push_str(rest);
    }
    out
}

pub fn strip_tags(text: &str) -> CompactString {
    let opens_tag = |next: char| next.is_ascii_alphabetic() || matches!(next, '/' | '!' | '?');
    let plain = text.split_inclusive('>').map(|piece| {
        let mut openings = piece.match_indices('<').map(|(at, _)| at).filter(|_| piece.ends_with('>'));
        openings.find(|at| piece[at + 1..].starts_with(opens_tag)).map_or(piece, |at| &piece[..at])
    });
    unescape(&plain.collect::<String>(), Dialect::Html4)
}
