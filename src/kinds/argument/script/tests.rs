//! That the assistants prove these files is tested in `tests/scripts`.

use kernel::kinds::argument::lemmas::LEMMAS;

use crate::script::Assistant;
use crate::script::names::Names;
use crate::script::template::part;
use crate::script::term::Term;
use crate::script::translate::Translator;

#[test]
fn each_lemma_is_stated_as_the_checker_has_it() {
    let plain = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    for to in [Assistant::Lean, Assistant::Coq] {
        for lemma in LEMMAS.iter() {
            let variables = lemma.variables.iter().map(|name| Term::Variable(name.to_string()));
            let rules = Translator {
                names: &Names::new(&[], to),
                variables: variables.enumerate().collect(),
            };
            let claim =
                rules.condition(&lemma.condition).implies(rules.condition(&lemma.conclusion));
            let (name, variables, claim) = (lemma.name, lemma.variables.join(" "), claim.text(to));
            let statement = to.spell(
                format!("theorem {name} ({variables} : Int) : {claim} := "),
                format!("Lemma {name} ({variables} : Z) : {claim}. Proof."),
            );
            let stated = plain(&part(to.spell(super::LEMMAS.0, super::LEMMAS.1), name));
            assert!(stated.contains(&statement), "{stated}\nlacks\n{statement}");
        }
    }
}
