-- Every number of linking that is set by hand. The weights of its decisions are fitted, and lie in models/.

-- Certainties
CREATE MACRO usual_precision() AS 0.96;  -- a weight has this doubt already, so a fitted chance is divided by it
CREATE MACRO one_source() AS 0.98;       -- only one of several definitions gives the type
CREATE MACRO unsure() AS 0.8;            -- only the spelling of a redirect suggests the relation
CREATE MACRO sharpness() AS 1.5;         -- the power of a step's odds

-- The chances at which a model's answer is taken
CREATE MACRO least_share() AS 0.02;         -- of a name's uses; below this, it is no name of that thing
CREATE MACRO least_chance() AS 0.1;         -- below this, a sense or a step makes no rule at all
CREATE MACRO chance_to_join() AS 0.6;       -- of a step that no definition states
CREATE MACRO chance_to_join_many() AS 0.7;  -- the same, from a type with many members
CREATE MACRO chance_to_infer() AS 0.7;      -- of a step that not even a redirect or an alias hints at
CREATE MACRO chance_of_a_kind() AS 0.8;     -- of a broad kind that only words suggest

-- Shares and counts that tell something
CREATE MACRO most() AS 0.7;
CREATE MACRO nearly_all() AS 0.93;
CREATE MACRO a_few() AS 3;
CREATE MACRO many() AS 10;
CREATE MACRO well_known() AS 30;  -- mentions of a name

-- Sources and definitions
CREATE MACRO titles_to_compare() AS 20;   -- two sources must share this many before their agreement counts
CREATE MACRO agreeing_share() AS 0.6;     -- of their shared titles, on which two encyclopedias agree
CREATE MACRO other_topic() AS 0.3;        -- the closeness below which two texts are not on one topic
CREATE MACRO full_context() AS 300;       -- characters; a longer opening is no better a definition
CREATE MACRO subject_length() AS 250;     -- characters of a definition in which its subject's names stand

-- People, by the members of a type
CREATE MACRO dated_among_people() AS 0.4;   -- at least this share of people have life dates
CREATE MACRO dated_among_things() AS 0.08;  -- and at most this share of things seem to
CREATE MACRO dated_per_impersonal() AS 6;   -- people with dates for each that is spoken of as "it"

-- The words that describe a type's members
CREATE MACRO members_to_describe() AS 5;
CREATE MACRO members_sampled() AS 200;
CREATE MACRO members_for_a_topic() AS 40;
CREATE MACRO full_description() AS 30;  -- words; one with fewer counts for less
CREATE MACRO words_kept() AS 100;
CREATE MACRO like_conjuncts() AS 0.2;  -- "a radio and television station" is no radio: their members are less alike
CREATE MACRO borne_out() AS 0.5;      -- the likeness of two types' members from which they confirm a step
CREATE MACRO rarely() AS 0.02;         -- a clue that a smaller share of a type's members give proposes nothing
CREATE MACRO promising() AS 0.15;      -- the likeness from which a proposed step is worth weighing
