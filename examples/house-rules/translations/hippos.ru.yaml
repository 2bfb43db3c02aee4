# hippos.yaml in Russian. A language model translated it, and no native speaker has checked it.
translation: hippos
says: Перевод сделан языковой моделью.

nouns:
  hippo:
    gender: masculine
    one: бегемот, бегемота, бегемоту, бегемота, бегемотом, бегемоте
    many: бегемоты, бегемотов, бегемотам, бегемотов, бегемотами, бегемотах

sentences:
  "Hippos":
    "Бегемоты"
  "The hippo is a sixth species, with {tokens_per_species} tokens of its own. It counts as any other animal does.":
    "Бегемот — шестой вид животных, и у него свои жетоны: {tokens_per_species:штука|штуки|штук}. Он считается так же,
    как любое другое животное."
