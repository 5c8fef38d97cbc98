BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
CREATE TABLE bests (
	player_id INTEGER NOT NULL, 
	board VARCHAR(96) NOT NULL, 
	play_id VARCHAR(24) NOT NULL, 
	minus_score BIGINT NOT NULL, 
	tie1 BIGINT NOT NULL, 
	tie2 BIGINT NOT NULL, 
	earned_ms BIGINT NOT NULL, 
	PRIMARY KEY (player_id, board), 
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE, 
	FOREIGN KEY(play_id) REFERENCES plays (id) ON DELETE CASCADE
);
INSERT INTO "bests" VALUES(1,'all/simon/strict','gg2pkwjh2fjbpczt',-3,0,0,1772625601800);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/simon/strict','gg2pkwjh2fjbpczt',-3,0,0,1772625601800);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/simon/strict','gg2pkwjh2fjbpczt',-3,0,0,1772625601800);
INSERT INTO "bests" VALUES(1,'all/keybeats/lives','7u98ruqhn56gxtxa',-60,0,0,1772625603600);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/keybeats/lives','7u98ruqhn56gxtxa',-60,0,0,1772625603600);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/keybeats/lives','7u98ruqhn56gxtxa',-60,0,0,1772625603600);
INSERT INTO "bests" VALUES(1,'all/blinks/duel','qr8wbegbk59zguye',-4,0,0,1772625612220);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/blinks/duel','qr8wbegbk59zguye',-4,0,0,1772625612220);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/blinks/duel','qr8wbegbk59zguye',-4,0,0,1772625612220);
INSERT INTO "bests" VALUES(1,'all/tiles/easy','3u7wbr3u34ycvskc',-10000,22,1100,1772625622140);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/tiles/easy','3u7wbr3u34ycvskc',-10000,22,1100,1772625622140);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/tiles/easy','3u7wbr3u34ycvskc',-10000,22,1100,1772625622140);
INSERT INTO "bests" VALUES(1,'all/pipes/small','nkc6v8tzdscpu2cd',-10000,9,450,1772625622590);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/pipes/small','nkc6v8tzdscpu2cd',-10000,9,450,1772625622590);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/pipes/small','nkc6v8tzdscpu2cd',-10000,9,450,1772625622590);
INSERT INTO "bests" VALUES(1,'all/4096/full-board','7vaanztsmjdsvrq3',-184,44,2200,1772625624790);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/4096/full-board','7vaanztsmjdsvrq3',-184,44,2200,1772625624790);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/4096/full-board','7vaanztsmjdsvrq3',-184,44,2200,1772625624790);
INSERT INTO "bests" VALUES(1,'daily 2026-03-04/simon','capx722pznhyv954',-2,0,0,1772625625690);
INSERT INTO "bests" VALUES(1,'all/simon/standard','245zp6hpe9xh6hne',-2,0,0,1772625626590);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/simon/standard','245zp6hpe9xh6hne',-2,0,0,1772625626590);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/simon/standard','245zp6hpe9xh6hne',-2,0,0,1772625626590);
CREATE TABLE counters (
	"key" VARCHAR(64) NOT NULL, 
	hits INTEGER NOT NULL, 
	expires_ms BIGINT NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "counters" VALUES('65cd72593ee4dca028cd1bee8991082f428e6b25ff5711ac0bb8317ca1226cff',1,1772629200000);
INSERT INTO "counters" VALUES('3c91da3abd1764c1d1f7f99f771d93f2637d2a7e4fe8b13efd1d8afb6a499868',1,1772629200000);
INSERT INTO "counters" VALUES('0f7de99631d65f19b4c2ee1369130f626bfa686a616289de2ee4165673733ef7',1,1772629200000);
CREATE TABLE moves (
	play_id VARCHAR(24) NOT NULL, 
	seq INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	turn INTEGER, 
	at_ms BIGINT NOT NULL, 
	move TEXT NOT NULL, 
	PRIMARY KEY (play_id, seq), 
	FOREIGN KEY(play_id) REFERENCES plays (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "moves" VALUES('245zp6hpe9xh6hne',0,1,0,300,'{"press":1}');
INSERT INTO "moves" VALUES('245zp6hpe9xh6hne',1,1,1,900,'{"press":1}');
INSERT INTO "moves" VALUES('245zp6hpe9xh6hne',2,1,2,900,'{"press":3}');
INSERT INTO "moves" VALUES('3u7wbr3u34ycvskc',0,1,0,1100,'{"slide":3}');
INSERT INTO "moves" VALUES('3u7wbr3u34ycvskc',1,1,1,1100,'{"slide":4}');
INSERT INTO "moves" VALUES('3u7wbr3u34ycvskc',2,1,2,1100,'{"slide":7}');
INSERT INTO "moves" VALUES('3u7wbr3u34ycvskc',3,1,3,1100,'{"slide":8}');
INSERT INTO "moves" VALUES('3u7wbr3u34ycvskc',4,1,4,1100,'{"slide":5}');
INSERT INTO "moves" VALUES('3u7wbr3u34ycvskc',5,1,5,1100,'{"slide":4}');
INSERT INTO "moves" VALUES('3u7wbr3u34ycvskc',6,1,6,1100,'{"slide":3}');
INSERT INTO "moves" VALUES('3u7wbr3u34ycvskc',7,1,7,1100,'{"slide":6}');
INSERT INTO "moves" VALUES('3u7wbr3u34ycvskc',8,1,8,1100,'{"slide":7}');
INSERT INTO "moves" VALUES('3u7wbr3u34ycvskc',9,1,9,1100,'{"slide":8}');
INSERT INTO "moves" VALUES('3u7wbr3u34ycvskc',10,1,10,1100,'{"slide":5}');
INSERT INTO "moves" VALUES('3u7wbr3u34ycvskc',11,1,11,1100,'{"slide":4}');
INSERT INTO "moves" VALUES('3u7wbr3u34ycvskc',12,1,12,1100,'{"slide":1}');
INSERT INTO "moves" VALUES('3u7wbr3u34ycvskc',13,1,13,1100,'{"slide":0}');
INSERT INTO "moves" VALUES('3u7wbr3u34ycvskc',14,1,14,1100,'{"slide":3}');
INSERT INTO "moves" VALUES('3u7wbr3u34ycvskc',15,1,15,1100,'{"slide":6}');
INSERT INTO "moves" VALUES('3u7wbr3u34ycvskc',16,1,16,1100,'{"slide":7}');
INSERT INTO "moves" VALUES('3u7wbr3u34ycvskc',17,1,17,1100,'{"slide":4}');
INSERT INTO "moves" VALUES('3u7wbr3u34ycvskc',18,1,18,1100,'{"slide":1}');
INSERT INTO "moves" VALUES('3u7wbr3u34ycvskc',19,1,19,1100,'{"slide":2}');
INSERT INTO "moves" VALUES('3u7wbr3u34ycvskc',20,1,20,1100,'{"slide":5}');
INSERT INTO "moves" VALUES('3u7wbr3u34ycvskc',21,1,21,1100,'{"slide":8}');
INSERT INTO "moves" VALUES('7u98ruqhn56gxtxa',0,1,0,300,'{"press":1}');
INSERT INTO "moves" VALUES('7u98ruqhn56gxtxa',1,1,1,900,'{"press":1}');
INSERT INTO "moves" VALUES('7u98ruqhn56gxtxa',2,1,2,900,'{"press":0}');
INSERT INTO "moves" VALUES('7u98ruqhn56gxtxa',3,1,3,1800,'{"press":1}');
INSERT INTO "moves" VALUES('7u98ruqhn56gxtxa',4,1,4,1800,'{"press":0}');
INSERT INTO "moves" VALUES('7u98ruqhn56gxtxa',5,1,5,1800,'{"press":4}');
INSERT INTO "moves" VALUES('7u98ruqhn56gxtxa',6,1,6,1800,'{"press":2}');
INSERT INTO "moves" VALUES('7u98ruqhn56gxtxa',7,1,7,1800,'{"press":2}');
INSERT INTO "moves" VALUES('7u98ruqhn56gxtxa',8,1,8,1800,'{"press":2}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',0,1,0,50,'{"slide":"right"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',1,1,1,100,'{"slide":"down"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',2,1,2,150,'{"slide":"up"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',3,1,3,200,'{"slide":"up"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',4,1,4,250,'{"slide":"up"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',5,1,5,300,'{"slide":"up"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',6,1,6,350,'{"slide":"up"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',7,1,7,400,'{"slide":"up"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',8,1,8,450,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',9,1,9,500,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',10,1,10,550,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',11,1,11,600,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',12,1,12,650,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',13,1,13,700,'{"slide":"up"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',14,1,14,750,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',15,1,15,800,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',16,1,16,850,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',17,1,17,900,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',18,1,18,950,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',19,1,19,1000,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',20,1,20,1050,'{"slide":"up"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',21,1,21,1100,'{"slide":"up"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',22,1,22,1150,'{"slide":"right"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',23,1,23,1200,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',24,1,24,1250,'{"slide":"up"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',25,1,25,1300,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',26,1,26,1350,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',27,1,27,1400,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',28,1,28,1450,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',29,1,29,1500,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',30,1,30,1550,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',31,1,31,1600,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',32,1,32,1650,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',33,1,33,1700,'{"slide":"right"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',34,1,34,1750,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',35,1,35,1800,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',36,1,36,1850,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',37,1,37,1900,'{"slide":"right"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',38,1,38,1950,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',39,1,39,2000,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',40,1,40,2050,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',41,1,41,2100,'{"slide":"right"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',42,1,42,2150,'{"slide":"left"}');
INSERT INTO "moves" VALUES('7vaanztsmjdsvrq3',43,1,43,2200,'{"slide":"right"}');
INSERT INTO "moves" VALUES('capx722pznhyv954',0,1,0,300,'{"press":3}');
INSERT INTO "moves" VALUES('capx722pznhyv954',1,1,1,900,'{"press":3}');
INSERT INTO "moves" VALUES('capx722pznhyv954',2,1,2,900,'{"press":1}');
INSERT INTO "moves" VALUES('capx722pznhyv954',3,1,3,900,'{"press":0}');
INSERT INTO "moves" VALUES('chn3pfjktkckyhbp',0,1,0,4220,'{"step":"right"}');
INSERT INTO "moves" VALUES('chn3pfjktkckyhbp',1,1,1,4220,'{"step":"left"}');
INSERT INTO "moves" VALUES('chn3pfjktkckyhbp',2,1,2,4220,'{"step":"left"}');
INSERT INTO "moves" VALUES('gg2pkwjh2fjbpczt',0,1,0,300,'{"press":0}');
INSERT INTO "moves" VALUES('gg2pkwjh2fjbpczt',1,1,1,900,'{"press":0}');
INSERT INTO "moves" VALUES('gg2pkwjh2fjbpczt',2,1,2,900,'{"press":2}');
INSERT INTO "moves" VALUES('gg2pkwjh2fjbpczt',3,1,3,1800,'{"press":0}');
INSERT INTO "moves" VALUES('gg2pkwjh2fjbpczt',4,1,4,1800,'{"press":2}');
INSERT INTO "moves" VALUES('gg2pkwjh2fjbpczt',5,1,5,1800,'{"press":3}');
INSERT INTO "moves" VALUES('gg2pkwjh2fjbpczt',6,1,6,1800,'{"press":1}');
INSERT INTO "moves" VALUES('gwyyze9bexs2knwn',0,1,0,50,'{"slide":"right"}');
INSERT INTO "moves" VALUES('gwyyze9bexs2knwn',1,1,1,100,'{"slide":"left"}');
INSERT INTO "moves" VALUES('gwyyze9bexs2knwn',2,1,2,150,'{"slide":"left"}');
INSERT INTO "moves" VALUES('gwyyze9bexs2knwn',3,1,3,200,'{"slide":"left"}');
INSERT INTO "moves" VALUES('gwyyze9bexs2knwn',4,1,4,250,'{"slide":"left"}');
INSERT INTO "moves" VALUES('nkc6v8tzdscpu2cd',0,1,0,450,'{"rotate":3}');
INSERT INTO "moves" VALUES('nkc6v8tzdscpu2cd',1,1,1,450,'{"rotate":9}');
INSERT INTO "moves" VALUES('nkc6v8tzdscpu2cd',2,1,2,450,'{"rotate":14}');
INSERT INTO "moves" VALUES('nkc6v8tzdscpu2cd',3,1,3,450,'{"rotate":14}');
INSERT INTO "moves" VALUES('nkc6v8tzdscpu2cd',4,1,4,450,'{"rotate":14}');
INSERT INTO "moves" VALUES('nkc6v8tzdscpu2cd',5,1,5,450,'{"rotate":18}');
INSERT INTO "moves" VALUES('nkc6v8tzdscpu2cd',6,1,6,450,'{"rotate":18}');
INSERT INTO "moves" VALUES('nkc6v8tzdscpu2cd',7,1,7,450,'{"rotate":19}');
INSERT INTO "moves" VALUES('nkc6v8tzdscpu2cd',8,1,8,450,'{"rotate":19}');
INSERT INTO "moves" VALUES('pzj9yns4txszgpvj',0,1,0,300,'{"press":1}');
INSERT INTO "moves" VALUES('pzj9yns4txszgpvj',1,1,1,900,'{"press":1}');
INSERT INTO "moves" VALUES('pzj9yns4txszgpvj',2,1,2,900,'{"press":1}');
INSERT INTO "moves" VALUES('qr8wbegbk59zguye',0,1,0,4220,'{"step":"up"}');
INSERT INTO "moves" VALUES('qr8wbegbk59zguye',1,1,1,4220,'{"step":"down"}');
INSERT INTO "moves" VALUES('qr8wbegbk59zguye',2,1,2,4220,'{"step":"right"}');
INSERT INTO "moves" VALUES('qr8wbegbk59zguye',3,2,0,4240,'{"step":"up"}');
INSERT INTO "moves" VALUES('qr8wbegbk59zguye',4,2,1,4240,'{"step":"down"}');
INSERT INTO "moves" VALUES('qr8wbegbk59zguye',5,2,2,4240,'{"step":"right"}');
INSERT INTO "moves" VALUES('qr8wbegbk59zguye',6,1,3,8620,'{"step":"up"}');
INSERT INTO "moves" VALUES('qr8wbegbk59zguye',7,1,4,8620,'{"step":"down"}');
INSERT INTO "moves" VALUES('qr8wbegbk59zguye',8,1,5,8620,'{"step":"right"}');
INSERT INTO "moves" VALUES('qr8wbegbk59zguye',9,1,6,8620,'{"step":"left"}');
INSERT INTO "moves" VALUES('qr8wbegbk59zguye',10,2,3,8640,'{"step":"down"}');
INSERT INTO "moves" VALUES('qr8wbegbk59zguye',11,1,7,13020,'{"step":"up"}');
INSERT INTO "moves" VALUES('qr8wbegbk59zguye',12,1,8,13020,'{"step":"down"}');
INSERT INTO "moves" VALUES('qr8wbegbk59zguye',13,1,9,13020,'{"step":"right"}');
INSERT INTO "moves" VALUES('qr8wbegbk59zguye',14,1,10,13020,'{"step":"left"}');
INSERT INTO "moves" VALUES('qr8wbegbk59zguye',15,2,4,13040,'{"step":"down"}');
INSERT INTO "moves" VALUES('qr8wbegbk59zguye',16,1,11,17420,'{"step":"up"}');
INSERT INTO "moves" VALUES('qr8wbegbk59zguye',17,1,12,17420,'{"step":"down"}');
INSERT INTO "moves" VALUES('qr8wbegbk59zguye',18,1,13,17420,'{"step":"right"}');
INSERT INTO "moves" VALUES('qr8wbegbk59zguye',19,1,14,17420,'{"step":"left"}');
INSERT INTO "moves" VALUES('qr8wbegbk59zguye',20,2,5,17440,'{"step":"down"}');
INSERT INTO "moves" VALUES('rev63sutwa6uazd2',0,1,0,300,'{"press":2}');
INSERT INTO "moves" VALUES('rev63sutwa6uazd2',1,1,1,300,'{"press":3}');
INSERT INTO "moves" VALUES('subvrerh7yx4bpb4',0,1,0,0,'{"slide":7}');
INSERT INTO "moves" VALUES('subvrerh7yx4bpb4',1,1,1,0,'{"slide":8}');
INSERT INTO "moves" VALUES('subvrerh7yx4bpb4',2,1,2,0,'{"slide":5}');
INSERT INTO "moves" VALUES('tye4z2ymk62pc7fa',0,1,0,0,'{"rotate":6}');
INSERT INTO "moves" VALUES('tye4z2ymk62pc7fa',1,1,1,0,'{"rotate":11}');
INSERT INTO "moves" VALUES('tye4z2ymk62pc7fa',2,1,2,0,'{"rotate":11}');
CREATE TABLE notices (
	id INTEGER NOT NULL, 
	topic VARCHAR(64) NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE pictures (
	id VARCHAR(24) NOT NULL, 
	owner_id INTEGER NOT NULL, 
	created_ms BIGINT NOT NULL, 
	webp BLOB NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(owner_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "pictures" VALUES('vw95t4shw9zpxcahfr98',1,1772625600000,X'5249464622000000574542505650384C160000002F3FC00F000750C02860FF034042F8FF5E8BE87FEA07');
CREATE TABLE players (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	username TEXT, 
	name_key TEXT, 
	password_hash TEXT, 
	recovery_hash VARCHAR(64), 
	created_ms BIGINT NOT NULL, 
	banned_ms BIGINT, 
	CONSTRAINT uq_players_name_key UNIQUE (name_key)
);
INSERT INTO "players" VALUES(1,'Ada','ada','$argon2id$v=19$m=32768,t=3,p=1$4L2NZGu7Raxb/hoTAr+ltQ$HU11tLvCmpH/gRTKEgcWyV7t2LrGl98jEjjr6rCpwgM','1a2eef35993116e5370f28c44f7cde6e4daba99a187b728b0941592dd1aa2aed',1772625600000,NULL);
INSERT INTO "players" VALUES(2,NULL,NULL,NULL,NULL,1772625627740,NULL);
CREATE TABLE plays (
	id VARCHAR(24) NOT NULL, 
	game VARCHAR(32) NOT NULL, 
	mode VARCHAR(32) NOT NULL, 
	rules_version INTEGER NOT NULL, 
	secret VARCHAR(64) NOT NULL, 
	opening TEXT NOT NULL, 
	state TEXT NOT NULL, 
	status VARCHAR(8) NOT NULL, 
	score BIGINT NOT NULL, 
	unranked VARCHAR(32), 
	revision INTEGER NOT NULL, 
	logged INTEGER NOT NULL, 
	turn1 INTEGER NOT NULL, 
	turn2 INTEGER NOT NULL, 
	created_ms BIGINT NOT NULL, 
	updated_ms BIGINT NOT NULL, 
	owner_id INTEGER, 
	seat1_id INTEGER, 
	seat2_id INTEGER, 
	house_seat INTEGER, 
	invite VARCHAR(24), 
	next_play_id VARCHAR(24), 
	wall_id INTEGER, 
	picture_id VARCHAR(24), 
	daily VARCHAR(10), 
	rival_id VARCHAR(24), 
	idempotency_key VARCHAR(64), 
	daily_entry VARCHAR(48), 
	PRIMARY KEY (id), 
	FOREIGN KEY(owner_id) REFERENCES players (id) ON DELETE SET NULL, 
	FOREIGN KEY(seat1_id) REFERENCES players (id) ON DELETE SET NULL, 
	FOREIGN KEY(seat2_id) REFERENCES players (id) ON DELETE SET NULL, 
	FOREIGN KEY(wall_id) REFERENCES walls (id) ON DELETE SET NULL, 
	FOREIGN KEY(picture_id) REFERENCES pictures (id) ON DELETE SET NULL
);
INSERT INTO "plays" VALUES('gg2pkwjh2fjbpczt','simon','strict',1,'de645060a609454adbd822b34e30e8a837f7f54996cd6f9bd1bcde79f31c554b','{"mode":"strict","status":"playing","sequence":[0],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"mistakes":0}','{"mode":"strict","status":"lost","sequence":[0,2,3,1],"position":0,"completed":3,"repeats":0,"playback_ms":2820,"unranked":null,"mistakes":1}','lost',3,NULL,4,7,7,0,1772625600000,1772625601800,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('7u98ruqhn56gxtxa','keybeats','lives',1,'135c9e21cb242c08ba18ed18d24b86ae7bf15c256a5b01d62bfdeb7d9e29c33a','{"mode":"lives","status":"playing","sequence":[1],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"lives":3,"score":0,"beats":[],"played_ms":[],"pending":0,"tally":{"perfect":0,"great":0,"good":0,"miss":0,"early":0,"late":0}}','{"mode":"lives","status":"lost","sequence":[1,0,4,4],"position":0,"completed":3,"repeats":0,"playback_ms":2310,"unranked":null,"lives":0,"score":60,"beats":[],"played_ms":[],"pending":0,"tally":{"perfect":0,"great":0,"good":0,"miss":0,"early":0,"late":0}}','lost',60,NULL,6,9,9,0,1772625601800,1772625603600,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('qr8wbegbk59zguye','blinks','duel',1,'c23967bbaaa6dcf9589f4358dac80507d658c75e69a8ddc3914c1371c5b037e6','{"phase":"playing","players":[{"occupant":"person","lives":3,"turns":0,"completed":0,"position":0,"standing":"going","idle_since_ms":4200,"house_pause_ms":null,"lit_until_ms":{}},{"occupant":"person","lives":3,"turns":0,"completed":0,"position":0,"standing":"going","idle_since_ms":4200,"house_pause_ms":null,"lit_until_ms":{}}],"sequence":["up","down","right"],"attempt":1,"last_tries":null,"changed_ms":0,"phase_since_ms":0,"shows_at_ms":2000,"opens_at_ms":4200,"stepped":false,"ending":null,"winner":null}','{"phase":"over","players":[{"occupant":"person","lives":3,"turns":15,"completed":4,"position":4,"standing":"right","idle_since_ms":17420,"house_pause_ms":null,"lit_until_ms":{"up":18080,"down":18080,"right":18080,"left":18080}},{"occupant":"person","lives":0,"turns":6,"completed":3,"position":0,"standing":"wrong","idle_since_ms":17400,"house_pause_ms":null,"lit_until_ms":{"up":4880,"down":18080,"right":4880}}],"sequence":["up","down","right","left"],"attempt":4,"last_tries":["right","wrong"],"changed_ms":17440,"phase_since_ms":17440,"shows_at_ms":14540,"opens_at_ms":17400,"stepped":true,"ending":"lives","winner":1}','over',4,NULL,8,21,15,6,1772625603600,1772625621040,1,1,1,NULL,'f8ftzd7r2fpesevjduu3',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('3u7wbr3u34ycvskc','tiles','easy',1,'3a03690d86606fe3fff569758e92328410c00322e0a37412374ce298c751cfab','{"mode":"easy","status":"playing","cells":[5,8,2,1,3,7,0,6,4],"turns":0,"elapsed_ms":0,"unranked":null,"size":3,"moves":0,"par":22,"trail":""}','{"mode":"easy","status":"won","cells":[1,2,3,4,5,6,7,8,0],"turns":22,"elapsed_ms":1100,"unranked":null,"size":3,"moves":22,"par":22,"trail":"gdehifedghifebadghebcf"}','won',10000,NULL,1,22,22,0,1772625621040,1772625622140,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('nkc6v8tzdscpu2cd','pipes','small',1,'6d2ada0462e6552b7c201e0a13ffda024f4ef70972bb226a4bc13f2680731fdc','{"mode":"small","status":"playing","cells":[2,10,10,6,10,6,12,9,3,6,12,9,3,6,3,5,14,12,14,3,6,9,6,12,1],"turns":0,"elapsed_ms":0,"unranked":null,"size":5,"moves":0,"par":9,"start":0,"end":24,"trail":[]}','{"mode":"small","status":"won","cells":[2,10,10,12,10,6,12,9,3,12,12,9,3,6,9,5,14,12,11,12,6,9,6,12,1],"turns":9,"elapsed_ms":450,"unranked":null,"size":5,"moves":9,"par":9,"start":0,"end":24,"trail":[18,19,19]}','won',10000,NULL,1,9,9,0,1772625622140,1772625622590,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('7vaanztsmjdsvrq3','4096','full-board',1,'351dae79f22a142f1d832856a7fd4cc0888638d054fa9ace7017b3b0a031ffc2','{"mode":"full-board","status":"playing","cells":[2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"turns":0,"elapsed_ms":0,"unranked":null,"score":0,"draws":[1102968,1728985,2450095,1643724,833483,3579340,1871882,1653942,2315855,746466,2224104,2804438,2739888,269213,3490859,2803479,643165,3295318,1216145,1355797,112584,1982843,282786,215692,28633,583025,1374729,1878262,9467,892528,328635,976328,1553834,2056523,3199373,221744,493382,1380609,3157530,672614,2430343,3035394,2289189,2133169,1277833,3529223,3477312,1067991,1011639,3070531,126151,2122613,3190940,3062370,1565450,3319137,2933072,3503637,95770,3057658,1451368,2276968,637654,1151861]}','{"mode":"full-board","status":"lost","cells":[16,8,4,2,2,4,16,2,2,16,4,2,2,8,4,2],"turns":44,"elapsed_ms":2200,"unranked":null,"score":184,"draws":[1277833,3529223,3477312,1067991,1011639,3070531,126151,2122613,3190940,3062370,1565450,3319137,2933072,3503637,95770,3057658,1451368,2276968,637654,1151861,827058,441974,2810510,2909772,3423923,778924,1471752,416703,456801,451321,2629234,1503570,3159207,1900396,3249110,856412,151364,1686990,1310543,326732,903248,2011161,3440618,161682,2945780,2075688,2771640,246944,1014404,489886,3474623,2297400,2922916,1157881,2080709,3313669,3159598,1150705,1123254,1793259,1603595,3058706,63530,890594]}','lost',184,NULL,44,44,44,0,1772625622590,1772625624790,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('capx722pznhyv954','simon','strict',1,'e62fa04c7df4513b1a5c1dff08e1544a007887fef8c64d77d2304baa7e90aa0d','{"mode":"strict","status":"playing","sequence":[3],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"mistakes":0}','{"mode":"strict","status":"lost","sequence":[3,1,2],"position":0,"completed":2,"repeats":0,"playback_ms":1360,"unranked":null,"mistakes":1}','lost',2,NULL,3,4,4,0,1772625624790,1772625625690,1,1,NULL,NULL,NULL,NULL,NULL,NULL,'2026-03-04',NULL,NULL,'2026-03-04 simon');
INSERT INTO "plays" VALUES('245zp6hpe9xh6hne','simon','standard',1,'0c266469bdc0922719937dc14b62fe27cdf658764db73674deebb5238007839d','{"mode":"standard","status":"playing","sequence":[1],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"mistakes":0}','{"mode":"standard","status":"playing","sequence":[1,3,2],"position":0,"completed":2,"repeats":0,"playback_ms":1360,"unranked":null,"mistakes":0}','playing',2,NULL,2,3,3,0,1772625625690,1772625626590,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('pzj9yns4txszgpvj','keybeats','lives',1,'a1ac1b58b08db2deb596f04e81d897157d59c229b32b0a5fd8b1b1cf7881a4b8','{"mode":"lives","status":"playing","sequence":[1],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"lives":3,"score":0,"beats":[],"played_ms":[],"pending":0,"tally":{"perfect":0,"great":0,"good":0,"miss":0,"early":0,"late":0}}','{"mode":"lives","status":"playing","sequence":[1,1,0],"position":0,"completed":2,"repeats":0,"playback_ms":1090,"unranked":null,"lives":3,"score":30,"beats":[],"played_ms":[],"pending":0,"tally":{"perfect":0,"great":0,"good":0,"miss":0,"early":0,"late":0}}','playing',30,NULL,2,3,3,0,1772625626590,1772625627490,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('subvrerh7yx4bpb4','tiles','easy',1,'b5107bade8e7494507ae64557430f8c2f3429bb8825a115ece19c9e66d73e4b6','{"mode":"easy","status":"playing","cells":[6,1,2,7,0,5,8,3,4],"turns":0,"elapsed_ms":0,"unranked":null,"size":3,"moves":0,"par":22,"trail":""}','{"mode":"easy","status":"playing","cells":[6,1,2,7,3,0,8,4,5],"turns":3,"elapsed_ms":0,"unranked":null,"size":3,"moves":3,"par":22,"trail":"ehi"}','playing',0,NULL,1,3,3,0,1772625627490,1772625627490,1,1,NULL,NULL,NULL,NULL,NULL,'vw95t4shw9zpxcahfr98',NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('tye4z2ymk62pc7fa','pipes','small',1,'d5557386910d5e3f63a78f9ef7e75a33e4ff91ae8109f43921a029b7abd1e14b','{"mode":"small","status":"playing","cells":[2,12,3,9,9,5,10,3,6,10,6,6,9,9,12,9,6,3,14,6,12,9,6,6,1],"turns":0,"elapsed_ms":0,"unranked":null,"size":5,"moves":0,"par":8,"start":0,"end":24,"trail":[]}','{"mode":"small","status":"playing","cells":[2,12,3,9,9,5,5,3,6,10,6,9,9,9,12,9,6,3,14,6,12,9,6,6,1],"turns":3,"elapsed_ms":0,"unranked":null,"size":5,"moves":3,"par":8,"start":0,"end":24,"trail":[6,11,11]}','playing',0,NULL,1,3,3,0,1772625627490,1772625627490,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('gwyyze9bexs2knwn','4096','classic',1,'60b394ae129cc20cbf789357a452c249160c00e9a0ff6b414e00e5d25d5c1873','{"mode":"classic","status":"playing","cells":[2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"turns":0,"elapsed_ms":0,"unranked":null,"score":0,"draws":[374242,3579618,3469113,105485,1911836,487824,2748542,730855,1356594,1783938,1183275,1547657,3248509,903484,587747,2180180,1117293,856753,3036105,2134757,2550441,739284,1840110,3557405,3409334,3537384,2836912,2302840,3371480,697643,3373469,256005,1856006,203362,1714169,1170707,2777801,600417,2263222,271381,1055379,2609913,1332817,2015637,471011,1853794,1705232,522649,2652759,626250,3433852,3208525,530647,3155568,2933507,3476767,1823028,854039,1632663,741799,3448898,1953205,886475,2323299]}','{"mode":"classic","status":"playing","cells":[4,0,0,0,2,0,0,0,2,0,0,0,2,0,0,2],"turns":5,"elapsed_ms":250,"unranked":null,"score":4,"draws":[487824,2748542,730855,1356594,1783938,1183275,1547657,3248509,903484,587747,2180180,1117293,856753,3036105,2134757,2550441,739284,1840110,3557405,3409334,3537384,2836912,2302840,3371480,697643,3373469,256005,1856006,203362,1714169,1170707,2777801,600417,2263222,271381,1055379,2609913,1332817,2015637,471011,1853794,1705232,522649,2652759,626250,3433852,3208525,530647,3155568,2933507,3476767,1823028,854039,1632663,741799,3448898,1953205,886475,2323299,3031388,1378216,3186243,880737,1635851]}','playing',4,NULL,5,5,5,0,1772625627490,1772625627740,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('rev63sutwa6uazd2','simon','strict',1,'bd862ea8c56fac980ed37176652d1a6a9627ffdb3fa7ad4faff35d90e0ad2e4f','{"mode":"strict","status":"playing","sequence":[2],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"mistakes":0}','{"mode":"strict","status":"lost","sequence":[2,1],"position":0,"completed":1,"repeats":0,"playback_ms":420,"unranked":null,"mistakes":1}','lost',1,NULL,2,2,2,0,1772625627740,1772625628040,2,2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('chn3pfjktkckyhbp','blinks','duel',1,'e9b1ff4718a00d35dd4356c2e1378455cc2278a93ed33d2ac790470c93660053','{"phase":"playing","players":[{"occupant":"person","lives":3,"turns":0,"completed":0,"position":0,"standing":"going","idle_since_ms":4200,"house_pause_ms":null,"lit_until_ms":{}},{"occupant":"person","lives":3,"turns":0,"completed":0,"position":0,"standing":"going","idle_since_ms":4200,"house_pause_ms":null,"lit_until_ms":{}}],"sequence":["right","left","left"],"attempt":1,"last_tries":null,"changed_ms":0,"phase_since_ms":0,"shows_at_ms":2000,"opens_at_ms":4200,"stepped":false,"ending":null,"winner":null}','{"phase":"playing","players":[{"occupant":"person","lives":3,"turns":3,"completed":3,"position":3,"standing":"right","idle_since_ms":4220,"house_pause_ms":null,"lit_until_ms":{"right":4880,"left":4880}},{"occupant":"person","lives":3,"turns":0,"completed":0,"position":0,"standing":"going","idle_since_ms":4200,"house_pause_ms":null,"lit_until_ms":{}}],"sequence":["right","left","left"],"attempt":1,"last_tries":null,"changed_ms":4220,"phase_since_ms":0,"shows_at_ms":2000,"opens_at_ms":4200,"stepped":true,"ending":null,"winner":null}','playing',3,NULL,1,3,3,0,1772625628040,1772625632260,1,1,1,NULL,'sj5cmm8nrfnqwrx2t8z9',NULL,1,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE results (
	play_id VARCHAR(24) NOT NULL, 
	player_id INTEGER NOT NULL, 
	game VARCHAR(32) NOT NULL, 
	mode VARCHAR(32) NOT NULL, 
	daily VARCHAR(10), 
	score BIGINT NOT NULL, 
	tie1 BIGINT NOT NULL, 
	tie2 BIGINT NOT NULL, 
	earned_ms BIGINT NOT NULL, 
	PRIMARY KEY (play_id, player_id), 
	FOREIGN KEY(play_id) REFERENCES plays (id) ON DELETE CASCADE, 
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "results" VALUES('gg2pkwjh2fjbpczt',1,'simon','strict',NULL,3,0,0,1772625601800);
INSERT INTO "results" VALUES('7u98ruqhn56gxtxa',1,'keybeats','lives',NULL,60,0,0,1772625603600);
INSERT INTO "results" VALUES('qr8wbegbk59zguye',1,'blinks','duel',NULL,4,0,0,1772625612220);
INSERT INTO "results" VALUES('3u7wbr3u34ycvskc',1,'tiles','easy',NULL,10000,22,1100,1772625622140);
INSERT INTO "results" VALUES('nkc6v8tzdscpu2cd',1,'pipes','small',NULL,10000,9,450,1772625622590);
INSERT INTO "results" VALUES('7vaanztsmjdsvrq3',1,'4096','full-board',NULL,184,44,2200,1772625624790);
INSERT INTO "results" VALUES('capx722pznhyv954',1,'simon','strict','2026-03-04',2,0,0,1772625625690);
INSERT INTO "results" VALUES('245zp6hpe9xh6hne',1,'simon','standard',NULL,2,0,0,1772625626590);
INSERT INTO "results" VALUES('pzj9yns4txszgpvj',1,'keybeats','lives',NULL,30,0,0,1772625627490);
INSERT INTO "results" VALUES('rev63sutwa6uazd2',2,'simon','strict',NULL,1,0,0,1772625628040);
INSERT INTO "results" VALUES('chn3pfjktkckyhbp',1,'blinks','duel',NULL,3,0,0,1772625632260);
CREATE TABLE saves (
	player_id INTEGER NOT NULL, 
	game VARCHAR(32) NOT NULL, 
	play_id VARCHAR(24) NOT NULL, 
	PRIMARY KEY (player_id, game), 
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE, 
	FOREIGN KEY(play_id) REFERENCES plays (id) ON DELETE CASCADE
);
INSERT INTO "saves" VALUES(1,'simon','245zp6hpe9xh6hne');
INSERT INTO "saves" VALUES(1,'keybeats','pzj9yns4txszgpvj');
INSERT INTO "saves" VALUES(1,'tiles','subvrerh7yx4bpb4');
INSERT INTO "saves" VALUES(1,'pipes','tye4z2ymk62pc7fa');
INSERT INTO "saves" VALUES(1,'4096','gwyyze9bexs2knwn');
CREATE TABLE sessions (
	token_hash VARCHAR(64) NOT NULL, 
	player_id INTEGER NOT NULL, 
	created_ms BIGINT NOT NULL, 
	PRIMARY KEY (token_hash), 
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "sessions" VALUES('bd6d115eb53cec709509791a04e56e9488c74a10a836421743a82eac20908a19',1,1772625600000);
INSERT INTO "sessions" VALUES('b6b213ab9e18093c38c13089109677befe62df33478535cc969b0894ebb3e6ca',2,1772625627740);
CREATE TABLE site_values (
	name VARCHAR(32) NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "site_values" VALUES('secret_key','606bf63681ee1e1c62f0a304a133453b264819095764b8ab0119fa4636e5c110');
CREATE TABLE visitors (
	wall_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	queued_ms BIGINT NOT NULL, 
	seen_ms BIGINT NOT NULL, 
	PRIMARY KEY (wall_id, player_id), 
	FOREIGN KEY(wall_id) REFERENCES walls (id) ON DELETE CASCADE, 
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE TABLE walls (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR(64) NOT NULL, 
	key_hash VARCHAR(64) NOT NULL, 
	poster_code VARCHAR(24), 
	created_ms BIGINT NOT NULL, 
	CONSTRAINT uq_walls_name UNIQUE (name)
);
INSERT INTO "walls" VALUES(1,'library','23ff49c253fab709740b20e09f6f9ec1e88fd7ca178fb4eb7deab1aa39cc870c',NULL,1798179282366);
CREATE INDEX ix_sessions_player_id ON sessions (player_id);
CREATE INDEX ix_pictures_owner_id ON pictures (owner_id);
CREATE UNIQUE INDEX ix_plays_owner_id_idempotency_key ON plays (owner_id, idempotency_key);
CREATE UNIQUE INDEX ix_plays_owner_id_daily_entry ON plays (owner_id, daily_entry);
CREATE INDEX ix_plays_seat1_id_created_ms ON plays (seat1_id, created_ms);
CREATE INDEX ix_plays_seat2_id_created_ms ON plays (seat2_id, created_ms);
CREATE UNIQUE INDEX ix_plays_wall_id ON plays (wall_id);
CREATE INDEX ix_plays_picture_id ON plays (picture_id);
CREATE INDEX ix_saves_play_id ON saves (play_id);
CREATE INDEX ix_results_player_id_earned_ms ON results (player_id, earned_ms);
CREATE INDEX ix_bests_order ON bests (board, minus_score, tie1, tie2, earned_ms, player_id);
CREATE INDEX ix_bests_play_id ON bests (play_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',2);
INSERT INTO "sqlite_sequence" VALUES('walls',1);
COMMIT;
