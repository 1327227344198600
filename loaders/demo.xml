<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <siteinfo>
    <sitename>entailgraph demo</sitename>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="6" case="first-letter">File</namespace>
      <namespace key="10" case="first-letter">Template</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Jim Carrey</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Short description|Canadian-American actor and comedian (born 1962)}}
{{Infobox person
| name = Jim Carrey
| birth_place = [[Newmarket, Ontario]], Canada
}}
'''James Eugene''' "'''Jim'''" '''Carrey''' (born {{birth date|1962|1|17}}) is a Canadian-American [[actor]] and [[comedian]]. He starred in the [[film|movie]] ''[[The Truman Show]]''.

[[Category:Canadian comedians]]</text></revision>
  </page>
  <page>
    <title>Rita (fish)</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Short description|Genus of fishes}}
{{Italic title}}
'''''Rita''''' is a [[genus]] of [[catfish]]es of the family [[Bagridae]]. Its species live in the [[river]]s of southern Asia.</text></revision>
  </page>
  <page>
    <title>Catfish</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">A '''catfish''' is a [[fish]] with barbels around its mouth. Most kinds feed near the bottom of fresh water.</text></revision>
  </page>
  <page>
    <title>Fish</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">A '''fish''' is an aquatic [[animal]] that breathes through gills.</text></revision>
  </page>
  <page>
    <title>Animal</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">An '''animal''' is an [[organism]] that feeds on other living things.</text></revision>
  </page>
  <page>
    <title>Brian Mulroney</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Infobox officeholder
| office = 18th [[Prime Minister of Canada]]
}}
'''Martin Brian Mulroney''' (March 20, 1939{{snd}}February 29, 2024) was the eighteenth [[Prime Minister of Canada]] and was leader of the [[Progressive Conservative Party]]. He governed from 1984 to 1993.

[[Category:Canadian politicians]]</text></revision>
  </page>
  <page>
    <title>Abbey Road</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Short description|1969 studio album by the Beatles}}
{{About|the album|the street|Abbey Road, London}}
{{Infobox album
| name = Abbey Road
| artist = [[The Beatles]]
| released = {{Start date|1969|9|26}}
}}
'''''Abbey Road''''' is an [[album]] released by [[The Beatles]]. Its cover shows the four of them on a zebra crossing.

[[Category:1969 albums]]</text></revision>
  </page>
  <page>
    <title>Led Zeppelin IV</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Infobox album
| artist = [[Led Zeppelin]]
}}
'''''Led Zeppelin IV''''' is the fourth studio [[album]] by the English [[rock band]] [[Led Zeppelin]]. It came out in 1971 with no title on its sleeve.

[[Category:1971 albums]]</text></revision>
  </page>
  <page>
    <title>Nevermind</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Short description|1991 studio album by Nirvana}}
{{Infobox album
| artist = [[Nirvana (band)|Nirvana]]
}}
'''''Nevermind''''' is a 1991 studio [[album]] by the American [[rock band]] [[Nirvana (band)|Nirvana]].&lt;!-- Sales belong further down. --&gt;

[[Category:1991 albums]]</text></revision>
  </page>
  <page>
    <title>Album</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">An '''album''' is a musical recording that holds several songs or pieces.</text></revision>
  </page>
  <page>
    <title>The Beatles</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Short description|English rock band (1960–1970)}}
{{Redirect|Fab Four}}
{{Infobox musical artist
| origin = [[Liverpool]], England
| years_active = 1960–1970
}}
'''The Beatles''' were an English [[rock band]] from [[Liverpool]]. [[John Lennon]] and Paul McCartney wrote most of their songs.

== Albums ==
* ''Revolver'' (1966)
* ''[[Abbey Road]]'' (1969)

[[Category:English rock bands]]</text></revision>
  </page>
  <page>
    <title>Beatles</title>
    <ns>0</ns>
    <redirect title="The Beatles" />
    <revision><text xml:space="preserve">#REDIRECT [[The Beatles]]</text></revision>
  </page>
  <page>
    <title>Fab Four</title>
    <ns>0</ns>
    <redirect title="The Beatles" />
    <revision><text xml:space="preserve">#REDIRECT [[The Beatles]]</text></revision>
  </page>
  <page>
    <title>Led Zeppelin</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Infobox musical artist
| origin = London, England
}}
'''Led Zeppelin''' were an English [[rock band]] that formed in London in 1968.

[[Category:English rock bands]]</text></revision>
  </page>
  <page>
    <title>Nirvana (band)</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Short description|American rock band (1987–1994)}}
'''Nirvana''' was an American [[rock band]] from Aberdeen, Washington. ''[[Nevermind]]'' made it famous.

[[Category:American rock bands]]</text></revision>
  </page>
  <page>
    <title>John Lennon</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Short description|English musician (1940–1980)}}
'''John Winston Ono Lennon''' (9 October 1940{{spaced ndash}}8 December 1980) was an English [[singer]] and songwriter who founded [[The Beatles]].

[[Category:English singers]]</text></revision>
  </page>
  <page>
    <title>Rock band</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">A '''rock band''' is a band that plays [[rock music]], most often on guitar, bass and drums.</text></revision>
  </page>
  <page>
    <title>Liverpool</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Infobox settlement
| subdivision_name = [[England]]
}}
'''Liverpool''' is a [[city]] in [[England]]. It lies where the River Mersey meets the Irish Sea.</text></revision>
  </page>
  <page>
    <title>England</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">'''England''' is a [[country]] in the [[United Kingdom]].</text></revision>
  </page>
  <page>
    <title>United States</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Short description|Country in North America}}
The '''United States of America''' ('''USA''') is a [[country]] in [[North America]].</text></revision>
  </page>
  <page>
    <title>USA</title>
    <ns>0</ns>
    <redirect title="United States" />
    <revision><text xml:space="preserve">#REDIRECT [[United States]]</text></revision>
  </page>
  <page>
    <title>China</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Short description|Country in East Asia}}
'''China''', officially the '''People's Republic of China''', is a [[country]] in [[East Asia]].</text></revision>
  </page>
  <page>
    <title>Yellow River</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Short description|River in northern China}}
{{Infobox river
| mouth = [[Bohai Sea]]
}}
[[File:Hukou waterfall.jpg|thumb|The Hukou [[waterfall]] is on the river's middle course.]]
The '''Yellow River''' or '''Huang He''' ({{lang|zh|黄河}}) is a [[river]] in [[China]]. It runs for about {{convert|5464|km|mi}} and takes its colour from silt.

[[Category:Rivers of China]]</text></revision>
  </page>
  <page>
    <title>River</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">A '''river''' is a natural [[watercourse]] that flows towards a sea or a lake.</text></revision>
  </page>
  <page>
    <title>Central processing unit</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">A '''central processing unit''' ('''CPU''') is an [[electronic circuit]] that carries out the instructions of a computer program.</text></revision>
  </page>
  <page>
    <title>CPU</title>
    <ns>0</ns>
    <redirect title="Central processing unit" />
    <revision><text xml:space="preserve">#REDIRECT [[Central processing unit]]</text></revision>
  </page>
  <page>
    <title>Antibody</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">An '''antibody''' or '''immunoglobulin''' is a [[protein]] with which the immune system marks bacteria and viruses.</text></revision>
  </page>
  <page>
    <title>Receptors IgG</title>
    <ns>0</ns>
    <redirect title="Antibody" />
    <revision><text xml:space="preserve">#REDIRECT [[Antibody]]</text></revision>
  </page>
  <page>
    <title>Hypertension</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Infobox medical condition
| field = [[Cardiology]]
}}
'''Hypertension''' is a chronic [[disease]] in which the pressure in the arteries stays too high.</text></revision>
  </page>
  <page>
    <title>Elevated blood-pressure</title>
    <ns>0</ns>
    <redirect title="Hypertension" />
    <revision><text xml:space="preserve">#REDIRECT [[Hypertension]]</text></revision>
  </page>
  <page>
    <title>Domesticated animal</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">A '''domesticated animal''' is an [[animal]] that people have bred over many generations for food, work or company.</text></revision>
  </page>
  <page>
    <title>Dog</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">The '''dog''' (''Canis familiaris'') is a [[domesticated animal]] descended from wolves. Many families keep one as a [[Domesticated animal|pet]].</text></revision>
  </page>
  <page>
    <title>Hamster</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">A '''hamster''' is a small [[rodent]] with cheek pouches. The golden hamster is a common [[Domesticated animal|pet]].</text></revision>
  </page>
  <page>
    <title>Gestalt psychology</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">'''Gestalt psychology''' is a theory of perception which holds that the mind grasps wholes before their parts. The first [[Gestalt psychology|Gestaltist]] was [[Max Wertheimer]].</text></revision>
  </page>
  <page>
    <title>Max Wertheimer</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">'''Max Wertheimer''' (April 15, 1880 – October 12, 1943) was a [[psychologist]] who studied apparent motion. He was a leading [[Gestalt psychology|Gestaltist]].</text></revision>
  </page>
  <page>
    <title>Graph (mathematics)</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">In [[mathematics]], a '''graph''' is a structure made of vertices and the edges that join them.</text></revision>
  </page>
  <page>
    <title>Graph (data structure)</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">In [[computer science]], a '''graph''' is a [[data structure]] that stores nodes and the links between them.</text></revision>
  </page>
  <page>
    <title>Adi Shamir</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Short description|Israeli cryptographer (born 1952)}}
{{Infobox scientist
| workplaces = [[Weizmann Institute of Science]]
}}
'''Adi Shamir''' ({{langx|he|עדי שמיר}}; born July 6, 1952) is an Israeli [[cryptographer]].&lt;ref&gt;{{cite journal |title=How to share a secret |year=1979}}&lt;/ref&gt; He devised the RSA algorithm with [[Ron Rivest]] and Leonard Adleman.

[[Category:Israeli cryptographers]]</text></revision>
  </page>
  <page>
    <title>Ron Rivest</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">'''Ronald Linn Rivest''' (born May 6, 1947) is an American [[cryptographer]] and computer scientist. He designed the hash function MD5.

[[Category:American cryptographers]]</text></revision>
  </page>
  <page>
    <title>Cryptographer</title>
    <ns>0</ns>
    <redirect title="Cryptography" />
    <revision><text xml:space="preserve">#REDIRECT [[Cryptography]]</text></revision>
  </page>
  <page>
    <title>Cryptography</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">'''Cryptography''' is the science of keeping messages secret and proving who sent them.</text></revision>
  </page>
  <page>
    <title>RSI</title>
    <ns>0</ns>
    <redirect title="Repetitive strain injury" />
    <revision><text xml:space="preserve">#REDIRECT [[Repetitive strain injury]]</text></revision>
  </page>
  <page>
    <title>Repetitive strain injury</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Infobox medical condition
| field = [[Occupational medicine]]
}}
'''Repetitive strain injury''' ('''RSI''') is a [[disorder]] of the muscles and tendons that comes from making the same movement again and again.</text></revision>
  </page>
  <page>
    <title>Disorder</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">A '''disorder''' is a [[disease]] that upsets the normal working of the body or the mind.</text></revision>
  </page>
  <page>
    <title>Disease</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">A '''disease''' is an abnormal condition that harms a living thing.</text></revision>
  </page>
  <page>
    <title>Steven Spielberg</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Short description|American film director (born 1946)}}
{{Infobox person
| birth_place = Cincinnati, Ohio, [[United States|U.S.]]
}}
'''Steven Allan Spielberg''' (born December 18, 1946) is an American [[film director]] and producer. He made ''[[Jaws (film)|Jaws]]'' and ''[[E.T. the Extra-Terrestrial]]''.

[[Category:American film directors]]</text></revision>
  </page>
  <page>
    <title>Spielberg</title>
    <ns>0</ns>
    <redirect title="Steven Spielberg" />
    <revision><text xml:space="preserve">#REDIRECT [[Steven Spielberg]]</text></revision>
  </page>
  <page>
    <title>Clint Eastwood</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">'''Clinton Eastwood Jr.''' (born May 31, 1930) is an American [[actor]] and [[film director]]. He both directed and starred in ''Unforgiven''.</text></revision>
  </page>
  <page>
    <title>Kathryn Bigelow</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">'''Kathryn Ann Bigelow''' (born November 27, 1951) is a [[film director]] from the [[United States]]. She won an Academy Award for ''The Hurt Locker''.</text></revision>
  </page>
  <page>
    <title>Stanley Kubrick</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Infobox person
| death_place = Hertfordshire, [[England]]
}}
'''Stanley Kubrick''' ({{IPAc-en|ˈ|k|uː|b|r|ɪ|k}}; July 26, 1928 – March 7, 1999) was an American [[film director]], screenwriter and photographer.

[[Category:American film directors]]</text></revision>
  </page>
  <page>
    <title>Sofia Coppola</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">'''Sofia Carmina Coppola''' (born May 14, 1971) is an American [[film director]] and screenwriter. ''Lost in Translation'' was her second feature.</text></revision>
  </page>
  <page>
    <title>Akira Kurosawa</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Short description|Japanese film director (1910–1998)}}
{{Nihongo|'''Akira Kurosawa'''|黒澤 明|Kurosawa Akira|March 23, 1910 – September 6, 1998}} was a Japanese [[film director]]. His thirty [[film]]s include ''Seven Samurai''.

[[Category:Japanese film directors]]</text></revision>
  </page>
  <page>
    <title>Film director</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">A '''film director''' is a person who leads the cast and crew in making a [[film]].</text></revision>
  </page>
  <page>
    <title>Actor</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">An '''actor''' is a [[performer]] who plays a character on stage or on screen.</text></revision>
  </page>
  <page>
    <title>List of American film directors</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">This is a '''list of American film directors'''.

{| class="wikitable"
! Name !! Born
|-
| [[Kathryn Bigelow]] || 1951
|-
| [[Stanley Kubrick]] || 1928
|-
| [[Steven Spielberg]] || 1946
|}</text></revision>
  </page>
  <page>
    <title>Film</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">A '''film''', also called a '''movie''' or '''motion picture''', is a work of art that tells its story in moving images.</text></revision>
  </page>
  <page>
    <title>Movie</title>
    <ns>0</ns>
    <redirect title="Film" />
    <revision><text xml:space="preserve">#REDIRECT [[Film]]</text></revision>
  </page>
  <page>
    <title>Jaws (film)</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Short description|1975 film by Steven Spielberg}}
{{Infobox film
| director = [[Steven Spielberg]]
}}
'''''Jaws''''' is a 1975 American thriller [[film]] directed by [[Steven Spielberg]].

[[Category:1975 films]]</text></revision>
  </page>
  <page>
    <title>E.T. the Extra-Terrestrial</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">'''''E.T. the Extra-Terrestrial''''' is a 1982 American science fiction [[movie]] directed by [[Steven Spielberg|Spielberg]].</text></revision>
  </page>
  <page>
    <title>Cruiser</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">A '''cruiser''' is a large, fast [[warship]] built to work far from port.</text></revision>
  </page>
  <page>
    <title>Warship</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">A '''warship''' is a [[ship]] that is built for combat.</text></revision>
  </page>
  <page>
    <title>Ship</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">A '''ship''' is a large [[watercraft]] that carries people or cargo across deep water.</text></revision>
  </page>
  <page>
    <title>HMS Belfast</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Infobox ship
| launched = 17 March 1938
}}
'''HMS ''Belfast''''' is a light [[cruiser]] that served in the [[Royal Navy]]. She is now moored on the Thames as a museum.</text></revision>
  </page>
  <page>
    <title>Jaguar</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Short description|Large cat of the Americas}}
{{Other uses|Jaguar (disambiguation)}}
The '''jaguar''' (''Panthera onca'') is a large spotted [[cat]] that lives in Central and South America.</text></revision>
  </page>
  <page>
    <title>Jaguar Cars</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Short description|British car manufacturer}}
{{Infobox company
| industry = Automotive
}}
'''Jaguar Cars''' is a British manufacturer of luxury [[car]]s. Its best-known model is the [[Jaguar E-Type|E-Type]].</text></revision>
  </page>
  <page>
    <title>Jaguar (band)</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">'''Jaguar''' are an English heavy metal band from Bristol. Their first [[album]] was ''Power Games''.</text></revision>
  </page>
  <page>
    <title>Jaguar (disambiguation)</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">'''Jaguar''' may refer to:
* [[Jaguar]], a large cat
* [[Jaguar Cars]], a maker of cars
* [[Jaguar (band)]], a heavy metal band

{{Disambiguation}}</text></revision>
  </page>
  <page>
    <title>Jaguar E-Type</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">{{Infobox automobile
| production = 1961–1974
}}
The '''Jaguar E-Type''' is a British sports [[car]] made by [[Jaguar Cars|Jaguar]].</text></revision>
  </page>
  <page>
    <title>Ford Model T</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">The '''Ford Model T''' is an [[automobile]] that the [[Ford Motor Company]] built from 1908 to 1927.</text></revision>
  </page>
  <page>
    <title>Limousine</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">A '''limousine''' is a long luxury [[car]] that a chauffeur drives.</text></revision>
  </page>
  <page>
    <title>Car</title>
    <ns>0</ns>
    <revision><text xml:space="preserve">A '''car''' or '''automobile''' is a motor [[vehicle]] that carries a few people on roads.</text></revision>
  </page>
  <page>
    <title>Automobile</title>
    <ns>0</ns>
    <redirect title="Car" />
    <revision><text xml:space="preserve">#REDIRECT [[Car]]</text></revision>
  </page>
</mediawiki>
